"""Annotated examples, and the names that they add to the taxdump's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document
from normspark.formats.documents import read_annotated, source_id
from normspark.taxa.entries import Entry
from normspark.taxa.evidence import Evidence
from normspark.taxa.model import ENTITY_TYPE
from normspark.taxa.spellings import cases
from normspark.taxa.taxonomy import NO_TAXON, Taxonomy, tax_id


def read_corpus(path: Path, held_out: set[str]) -> list[Document]:
    """The documents of one corpus or table, with only their taxon annotations."""
    documents = [
        replace(document, annotations=tuple(a for a in document.annotations if a.type in (ENTITY_TYPE, "")))
        for document in read_annotated([path])
    ]
    if not any(taxon_of(each) for document in documents for each in document.annotations):
        raise InputError(f"{path}: no mention has a tax id; give examples that link taxa to NCBI Taxonomy")
    return [document for document in documents if source_id(document.id) not in held_out]


def taxon_of(annotation: Annotation) -> int:
    return tax_id(annotation.ids[0]) if annotation.ids else NO_TAXON


def is_bare_name(document: Document) -> bool:
    """A row of a two-column table."""
    return any(each.quote(document.text).strip() == document.text.strip() for each in document.annotations)


def documents_by_taxon(documents: Sequence[Document]) -> Counter[int]:
    return Counter(taxon for document in documents for taxon in set(map(taxon_of, document.annotations)))


def table_entries(documents: Sequence[Document], taxonomy: Taxonomy) -> Iterator[Entry]:
    """A table says what a name means. A mention in running text says only what it means there."""
    meanings: dict[str, set[int]] = defaultdict(set)
    for document in filter(is_bare_name, documents):
        meanings[document.text.strip()].update(map(taxon_of, document.annotations))
    for name, taxa in meanings.items():
        for taxon in taxonomy.current(sorted(taxa)).tolist():
            evidence = Evidence.EXAMPLE if taxon else Evidence.UNLISTED
            yield from (Entry(form, taxon, evidence) for form in cases(name))
