import gzip

import pytest

from normspark.errors import InputError
from normspark.formats.ontology import Concept, read_ontology

MESSY = """\
! A comment before the header
date: last Tuesday
import: http://127.0.0.1:9/never-fetched.obo

[Term]
id: X:1
name: food ! the root
xref: GO:1 NO MATCH at all

[Term]
id: X:2
name: crème fraîche {sour}
alt_id: OLD:2
exact_synonym: "sour \\"cream\\"" []
synonym: "smetana" RELATED UNDECLARED_TYPE [not a reference]
is_a: X:1 {source="here"} ! food
is_a: IMPORTED:7

[Term]
id: X:3
name: obsolete cream
is_obsolete: true
replaced_by: X:2

[Typedef]
id: part_of
name: part of

[Term]
id: X:4
name: soil
"""

OWL = """\
<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY obo "http://purl.obolibrary.org/obo/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:skos="http://www.w3.org/2004/02/skos/core#"
  xmlns:in="http://www.geneontology.org/formats/oboInOwl#" xmlns:obo="&obo;">
 <owl:Ontology rdf:about="http://example.org/food.owl">
  <owl:imports rdf:resource="http://127.0.0.1:9/never-fetched.owl"/>
 </owl:Ontology>
 <owl:Class rdf:about="&obo;X_1">
  <rdfs:label xml:lang="fr">fromage</rdfs:label><rdfs:label xml:lang="en">cheese</rdfs:label>
  <rdfs:subClassOf rdf:resource="&obo;IMPORTED_7"/>
  <in:hasAlternativeId>OLD:1</in:hasAlternativeId><in:creation_date>some day</in:creation_date>
 </owl:Class>
 <owl:Class rdf:about="http://example.org/food.owl#Brie">
  <skos:prefLabel>Brie</skos:prefLabel><skos:altLabel>Brie de Meaux</skos:altLabel>
  <obo:IAO_0000118>Meaux</obo:IAO_0000118>
  <rdfs:subClassOf rdf:resource="&obo;X_1"/>
  <rdfs:subClassOf><owl:Restriction/></rdfs:subClassOf>
 </owl:Class>
 <owl:Class rdf:about="&obo;X_3">
  <rdfs:label>curd</rdfs:label><owl:deprecated>true</owl:deprecated><obo:IAO_0100001>X:1</obo:IAO_0100001>
 </owl:Class>
</rdf:RDF>
"""


@pytest.fixture
def read(tmp_path):
    def from_bytes(content):
        (tmp_path / "terms").write_bytes(content)
        return read_ontology(tmp_path / "terms")

    return from_bytes


def as_saved_on_windows(text):
    return text.replace("\n", "\r\n").encode("utf-8-sig")


@pytest.mark.parametrize(
    "encode", [str.encode, as_saved_on_windows, lambda text: gzip.compress(text.encode())]
)
class TestAsSaved:
    def test_messy_obo(self, read, encode):
        ontology = read(encode(MESSY))
        assert ontology.concepts == (
            Concept("X:1", "food"),
            Concept("X:2", "crème fraîche {sour}", ('sour "cream"',), ("smetana",), ("X:1",)),
            Concept("X:4", "soil"),
        )
        assert ontology.aliases == {"OLD:2": "X:2", "X:3": "X:2"}

    def test_owl(self, read, encode):
        ontology = read(encode(OWL))
        assert ontology.concepts == (
            Concept("X:1", "cheese"),
            Concept("food:Brie", "Brie", ("Brie de Meaux", "Meaux"), (), ("X:1",)),
        )
        assert ontology.aliases == {"OLD:1": "X:1", "X:3": "X:1"}


def test_ids_resolve_as_corpora_write_them(read):
    ontology = read(MESSY.encode())
    assert [ontology.row(id_) for id_ in (" x:2", "OLD:2", "X:3", "4", "Y:4")] == [1, 1, 1, 2, None]


def test_a_root_keeps_its_descendants_and_remembers_its_ancestors(read):
    part = read(MESSY.encode()).under(["X:2"])
    assert [concept.id for concept in part.concepts] == ["X:2"]
    assert part.parent_rows() == [[1], []]
    with pytest.raises(InputError, match="root X:9: not in the ontology"):
        part.under(["X:9"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no named terms"),
        (b"id,name\n1,cheese\n", "no named terms"),
        (b"<html><body/></html>", "no named terms"),
        (OWL[:700].encode(), "cannot be parsed"),
        (b"[Term]\nname: no id\n", "cannot be parsed"),
        (MESSY.encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_wrong_file_is_named(read, content, cause):
    with pytest.raises(InputError, match=f"terms.*{cause}"):
        read(content)


@pytest.mark.realdata
def test_a_working_version_of_ontobiotope_loads(data):
    assert len(read_ontology(data / "biotopes/OntoBiotope-v53w.obo").concepts) == 3408
