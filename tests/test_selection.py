import pytest
from pydantic import ValidationError

from normspark.errors import InputError
from normspark.formats.mesh import Descriptor, read_mesh
from normspark.selection import Scope, Selection

MESH = [
    Descriptor("D1", "Bacteria", ("Eubacteria",), ("B03",)),
    Descriptor("D2", "Rods", (), ("B03.300", "B05.100")),
    Descriptor("D3", "Short Rods", (), ("B03.300.200",)),
    Descriptor("D4", "Odd Rods", (), ("B05.100.100",)),
    Descriptor("D5", "Female", (), ()),
]


@pytest.mark.parametrize(
    ("term", "ids"),
    [
        ("Bacteria", "D1 D2 D3"),
        (" eubacteria", "D1 D2 D3"),
        ("d2", "D2 D3 D4"),
        ("B03.300", "D2 D3"),
        ("B", "D1 D2 D3 D4"),
        ("Female", "D5"),
    ],
)
def test_a_term_is_exploded(term, ids):
    assert Selection(terms=[term]).resolve(MESH).include == set(ids.split())


def test_exclusions_and_years_reach_the_scope():
    scope = Selection(exclude=["Short Rods"], major_only=True, to_year=2000).resolve(MESH)
    assert scope == Scope(None, frozenset({"D3"}), True, None, 2000)


@pytest.mark.parametrize("term", ["Bacterria", "B03.3", "B04", ""])
def test_an_unknown_term_suggests_the_nearest(term):
    with pytest.raises(InputError, match="the nearest are" + (" 'Bacteria'" if term == "Bacterria" else "")):
        Selection(terms=[term]).resolve(MESH)


def test_refuses_terms_without_mesh_and_years_out_of_order():
    with pytest.raises(InputError, match="needs the descriptor file"):
        Selection(terms=["Bacteria"]).resolve(None)
    with pytest.raises(ValidationError, match="is after"):
        Selection(from_year=2001, to_year=2000)


def test_reads_a_descriptor_and_not_those_that_it_refers_to(tmp_path):
    (path := tmp_path / "desc.xml").write_text(
        '<DescriptorRecordSet LanguageCode = "eng"><DescriptorRecord><DescriptorUI>D1</DescriptorUI>'
        "<DescriptorName><String>Bacteria</String></DescriptorName><SeeRelatedList><DescriptorReferredTo>"
        "<DescriptorUI>D9</DescriptorUI><DescriptorName><String>Other</String></DescriptorName>"
        "</DescriptorReferredTo></SeeRelatedList><TreeNumberList><TreeNumber>B03</TreeNumber></TreeNumberList>"
        "<ConceptList><Concept><TermList><Term><String>Eubacteria</String></Term></TermList></Concept>"
        "</ConceptList></DescriptorRecord></DescriptorRecordSet>"
    )
    assert read_mesh(path) == MESH[:1]
    path.write_text("<PubmedArticleSet/>")
    with pytest.raises(InputError, match="not a MeSH descriptor file"):
        read_mesh(path)
