"""Ontologies in OBO or OWL (RDF/XML), read with pronto.

pronto refuses a whole file for one malformed cross-reference, date or dangling parent, and working
ontologies are full of those. So each file is first cut down to the statements that linking uses.
"""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pronto
from lxml import etree
from pronto.parsers import OboParser, RdfXMLParser

from normspark.errors import InputError
from normspark.formats.files import open_binary, open_text

OBO_ID_TAGS = {"id", "is_a", "alt_id", "replaced_by", "is_obsolete"}
OBO_SYNONYM = re.compile(
    r'(?:(exact|broad|narrow|related)_)?synonym:\s*("(?:[^"\\]|\\.)*")\s*(EXACT|BROAD|NARROW|RELATED)?'
)
RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
RDFS = "{http://www.w3.org/2000/01/rdf-schema#}"
OWL = "{http://www.w3.org/2002/07/owl#}"
OBO_IN_OWL = "{http://www.geneontology.org/formats/oboInOwl#}"
IAO = "{http://purl.obolibrary.org/obo/}IAO_"
SKOS = "{http://www.w3.org/2004/02/skos/core#}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
OWL_SPELLINGS = {
    SKOS + "prefLabel": RDFS + "label",
    SKOS + "altLabel": OBO_IN_OWL + "hasExactSynonym",
    IAO + "0000118": OBO_IN_OWL + "hasExactSynonym",  # alternative term
}
OWL_TAGS = {
    RDFS + "label",
    RDFS + "subClassOf",
    OWL + "deprecated",
    IAO + "0100001",  # replaced by
    OBO_IN_OWL + "id",
    OBO_IN_OWL + "hasAlternativeId",
    *(f"{OBO_IN_OWL}has{scope}Synonym" for scope in ("Exact", "Broad", "Narrow", "Related")),
}


@dataclass(frozen=True)
class Concept:
    id: str
    label: str
    exact_synonyms: tuple[str, ...] = ()
    other_synonyms: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.label, *self.exact_synonyms, *self.other_synonyms)


@dataclass(frozen=True)
class Ontology:
    """The current concepts in file order, and the alternative or replaced ids that stand for them."""

    concepts: tuple[Concept, ...]
    aliases: dict[str, str]
    outer: tuple[Concept, ...] = ()  # ancestors that `under` left out: they still count for similarity

    def row(self, concept_id: str) -> int | None:
        """The position of a concept, by its id or an alias. Corpora may omit the prefix, as in D003920."""
        return self._rows.get(concept_id.strip().upper())

    @cached_property
    def _rows(self) -> dict[str, int]:
        current = {concept.id: row for row, concept in enumerate(self.concepts)}
        rows = {alias: current[to] for alias, to in self.aliases.items()} | current
        bare = defaultdict(set)
        for concept_id, row in rows.items():
            bare[concept_id.partition(":")[2]].add(row)
        unambiguous = {local: found.pop() for local, found in bare.items() if local and len(found) == 1}
        return {key.upper(): row for key, row in (unambiguous | rows).items()}

    def parent_rows(self) -> list[list[int]]:
        """The positions of the parents of each concept, then of each outer concept."""
        rows = {concept.id: row for row, concept in enumerate(self.concepts + self.outer)}
        return [[rows[parent] for parent in concept.parents] for concept in self.concepts + self.outer]

    def under(self, roots: Sequence[str]) -> "Ontology":
        """The concepts at or under the roots; with no root, all of them."""
        if not roots:
            return self
        parents, children = {concept.id: concept.parents for concept in self.concepts}, defaultdict(list)
        for concept in self.concepts:
            for parent in concept.parents:
                children[parent].append(concept.id)
        inside = _reachable({self._root(root) for root in roots}, children)
        outside = _reachable(inside, parents) - inside
        concepts, outer = (tuple(c for c in self.concepts if c.id in ids) for ids in (inside, outside))
        return Ontology(concepts, {alias: to for alias, to in self.aliases.items() if to in inside}, outer)

    def _root(self, root: str) -> str:
        if (row := self.row(root)) is None:
            example = self.concepts[0].id
            raise InputError(f"root {root}: not in the ontology; give a current id, such as {example}")
        return self.concepts[row].id


def _reachable(starts: set[str], neighbours: Mapping[str, Sequence[str]]) -> set[str]:
    reached, frontier = set(starts), starts
    while frontier:
        frontier = {other for node in frontier for other in neighbours[node]} - reached
        reached |= frontier
    return reached


def read_ontology(path: Path) -> Ontology:
    """Read the named, current terms of one file. Imports are never followed."""
    parsed = pronto.Ontology(import_depth=0)
    with open_text(path) as stream:
        is_xml = stream.read(1000).lstrip().startswith("<")
    try:
        with warnings.catch_warnings(action="ignore"):
            if is_xml:
                RdfXMLParser(parsed).parse_from(io.BytesIO(_essential_owl(path)))
            else:
                OboParser(parsed).parse_from(io.BytesIO(_essential_obo(path)), threads=1)
    except (SyntaxError, ValueError) as error:
        where = f" near {text.strip()!r}" if (text := getattr(error, "text", None)) else ""
        raise InputError(f"{path}: cannot be parsed{where} ({error.args[0]}); correct the file") from None
    terms = list(parsed.terms())
    concepts = [_concept(term) for term in terms if term.name and not term.obsolete]
    if not concepts:
        raise InputError(f"{path}: no named terms; give an ontology in OBO, or in OWL saved as RDF/XML")
    aliases = {_curie(alias): _curie(term.id) for term in terms for alias in term.alternate_ids}
    for term in terms:
        if term.obsolete and len(successors := term.replaced_by.ids) == 1:
            aliases[_curie(term.id)] = _curie(min(successors))
    ids = {concept.id for concept in concepts}
    return Ontology(
        tuple(replace(c, parents=tuple(p for p in c.parents if p in ids)) for c in concepts),
        {alias: to for alias, to in sorted(aliases.items()) if to in ids and alias not in ids},
    )


def _concept(term: pronto.Term) -> Concept:
    label = str(term.name).strip()
    names = {(synonym.description.strip(), synonym.scope == "EXACT") for synonym in term.synonyms}
    exact = {name for name, is_exact in names if is_exact} - {label, ""}
    other = {name for name, _ in names} - exact - {label, ""}
    parents = sorted(_curie(parent.id) for parent in term.superclasses(distance=1, with_self=False))
    return Concept(_curie(term.id), label, tuple(sorted(exact)), tuple(sorted(other)), tuple(parents))


def _curie(identifier: str) -> str:
    """Shorten an IRI: .../EFO_0000001 to EFO:0000001, and .../food.owl#Brie to food:Brie."""
    if "://" not in identifier:
        return identifier
    *_, space, local = re.split("[/#]+", identifier)
    if numbered := re.fullmatch(r"([A-Za-z]+)_(\w*\d)", local):
        return ":".join(numbered.groups())
    return f"{space.removesuffix('.owl')}:{local}"


def _essential_obo(path: Path) -> bytes:
    with open_text(path) as stream:
        lines = list(_term_lines(stream))
    values = defaultdict(set)
    for line in lines:
        tag, _, value = line.partition(": ")
        values[tag].add(value)
    undeclared = sorted((values["is_a"] | values["replaced_by"]) - values["id"])
    stubs = [f"[Term]\nid: {term}" for term in undeclared]
    return "\n".join(["format-version: 1.4", *lines, *stubs, ""]).encode()


def _term_lines(lines: Iterable[str]) -> Iterator[str]:
    """The lines of the [Term] frames that linking uses, each in the strict syntax of OBO 1.4."""
    in_term = False
    for line in map(str.strip, lines):
        tag, _, value = line.partition(":")
        if line.startswith("["):
            if in_term := line.startswith("[Term]"):
                yield "[Term]"
        elif not in_term or not value.strip():
            continue
        elif tag in OBO_ID_TAGS:
            yield f"{tag}: {value.split()[0]}"
        elif tag == "name":
            name = re.sub(r'\s+(\{\w+=".*\}\s*)?(!\s.*)?$', "", value).strip()
            yield "name: " + re.sub(r"(?<!\\)([!{}])", r"\\\1", name)
        elif synonym := OBO_SYNONYM.match(line):
            old_scope, quoted, scope = synonym.groups()
            yield f"synonym: {quoted} {(scope or old_scope or 'related').upper()} []"


def _essential_owl(path: Path) -> bytes:
    with open_binary(path) as stream:
        # Protégé abbreviates namespaces as internal entities; external ones are never loaded.
        source = etree.parse(stream, etree.XMLParser(resolve_entities="internal")).getroot()
    essential = etree.Element(RDF + "RDF")
    etree.SubElement(essential, OWL + "Ontology")
    declared, cited = set(), set()
    for element in source.iterfind(f"{OWL}Class[@{RDF}about]"):
        declared.add(iri := element.get(RDF + "about"))
        term = etree.SubElement(essential, OWL + "Class", {RDF + "about": iri})
        # The first label becomes the name, so English ones go first.
        for child in sorted(element.iterfind("*"), key=lambda c: not c.get(LANGUAGE, "en").startswith("en")):
            tag = OWL_SPELLINGS.get(child.tag, child.tag)
            if tag not in OWL_TAGS:
                continue
            if target := child.get(RDF + "resource"):
                cited.add(target)
                etree.SubElement(term, tag, {RDF + "resource": target})
            elif text := (child.text or "").strip():
                if tag.endswith("IAO_0100001"):
                    cited.add(text)
                etree.SubElement(term, tag).text = text
    for iri in sorted(cited - declared):
        etree.SubElement(essential, OWL + "Class", {RDF + "about": iri})
    return etree.tostring(essential)
