"""Gilda, offline, on the names of NCBI gene_info files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from gilda import Grounder, Term
from gilda.grounder import Annotation
from gilda.ner import annotate
from gilda.process import normalize

from normspark.formats.ncbi_gene import read_gene_info

_STATUS = {
    "symbol": "name",
    "official_symbol": "name",
    "synonyms": "synonym",
    "description": "synonym",
    "official_name": "synonym",
    "designations": "synonym",
}


def build_grounder(gene_info: Iterable[Path]) -> Grounder:
    """A term's id is the NCBI Gene id, and its organism the tax id."""
    terms = []
    for path in gene_info:
        for gene in read_gene_info(path).to_pylist():
            names: dict[str, str] = {}
            for column, status in _STATUS.items():
                for name in filter(str.strip, (gene[column] or "").split("|")):
                    names.setdefault(name, status)
            terms += [
                Term(
                    normalize(name),
                    name,
                    "EGID",
                    str(gene["gene"]),
                    gene["symbol"],
                    status,
                    "ncbi",
                    str(gene["taxon"]),
                )
                for name, status in names.items()
            ]
    grounder = Grounder(terms)
    grounder.gilda_disambiguators = {}  # Gilda would download these, and they know no NCBI Gene ids
    return grounder


def gilda_annotate(
    grounder: Grounder, text: str, organisms: Sequence[str] = ("9606", "10090")
) -> list[Annotation]:
    """Gilda does not read species from the text: a name goes to the first of the organisms that has it."""
    return annotate(text, grounder=grounder, organisms=list(organisms))
