"""The protein and gene names of UniProtKB's flat file, `uniprot_sprot.dat`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from normspark.errors import InputError
from normspark.formats.files import open_text

_EVIDENCE = re.compile(r"\s*\{[^}]*\}")
_PARTS = re.compile(r"\[?\b(Contains|Includes):")  # what follows names cleavage products and domains
_NAME_FIELD = re.compile(r"\b(?:Full|Short|CD_antigen)=([^;]+);")
_SYMBOL_FIELD = re.compile(r"\b(?:Name|Synonyms)=([^;]+);")
_BRACKETED_LAST = re.compile(r"(.+) \(((?:[^()]|\([^()]*\))*)\)")
_NO_NAME = re.compile(r"EC [\d.-]+|Fragments?")


@dataclass(frozen=True)
class Protein:
    taxon: int
    gene_ids: list[int]  # cross-references to NCBI Gene, which older releases lack
    symbols: list[str]  # the gene's own name first
    names: list[str]


def read_swissprot(path: Path) -> Iterator[Protein]:
    fields: dict[str, list[str]] = defaultdict(list)
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not fields and line.strip() and not line.startswith("ID   "):
                raise InputError(
                    f"{path}, line {number}: no ID line opens the entry; give a UniProtKB .dat file"
                )
            if line.startswith("//"):
                yield _protein(fields)
                fields.clear()
            elif line.startswith(("ID", "DE", "GN", "OX", "DR   GeneID;", "SQ")):
                fields[line[:2]].append(line[5:].strip())
    if "SQ" in fields:  # the sequence comes last, so the entry lacks nothing that is read
        yield _protein(fields)
    elif fields:
        raise InputError(f"{path} ends in the middle of an entry; download it again")


def _protein(lines: dict[str, list[str]]) -> Protein:
    fields = {code: _EVIDENCE.sub("", " ".join(texts)) for code, texts in lines.items()}
    taxon = re.search(r"NCBI_TaxID=(\d+)", fields.get("OX", ""))
    description = _PARTS.split(fields.get("DE", ""))[0]
    return Protein(
        taxon=int(taxon[1]) if taxon else 0,
        gene_ids=[int(gene) for gene in re.findall(r"GeneID; (\d+)", fields.get("DR", ""))],
        symbols=[
            symbol for names in _SYMBOL_FIELD.findall(fields.get("GN", "")) for symbol in names.split(", ")
        ],
        names=_NAME_FIELD.findall(description) or _unstructured_names(description),
    )


def _unstructured_names(description: str) -> list[str]:
    """Older releases write "Name precursor (EC 1.1.1.1) (Synonym) (Synonym)."."""
    rest, synonyms = description.rstrip(". "), []
    while match := _BRACKETED_LAST.fullmatch(rest):
        rest = match[1]
        synonyms.append(match[2])
    names = [rest.removesuffix(" precursor"), *reversed(synonyms)]
    return [name for name in names if name and not _NO_NAME.fullmatch(name)]
