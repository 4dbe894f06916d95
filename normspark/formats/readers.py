"""Choosing the reader for a file. The content decides first, since exports have all kinds of names."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import BinaryIO

from normspark.errors import InputError
from normspark.formats import bioc, pubmed, rows, standoff, xml
from normspark.formats.annotated import Document
from normspark.formats.files import read_lines
from normspark.formats.pubtator import PASSAGE, read_pubtator

Reader = Callable[[str, BinaryIO], Iterator[Document | pubmed.Record]]

_JSON = re.compile(r'\{\s*["}]|\[\s*[{\]]')
_FORMATS = "PubMed XML, JSON Lines, CSV, Parquet, PubTator, BioC, or a .txt file"


def choose_reader(name: str, content: io.BufferedReader) -> Reader:
    head = _head(content)
    return _marked_reader(name, head) or _unmarked_reader(name, head)


def has_marked_format(name: str, content: io.BufferedReader) -> bool:
    return _marked_reader(name, _head(content)) is not None


def _head(content: io.BufferedReader) -> str:
    return content.peek().decode("utf-8-sig", errors="replace")


def _marked_reader(name: str, head: str) -> Reader | None:
    """The reader of a format that shows itself in its first bytes."""
    suffix = _suffix(name)
    if head.startswith("PAR1") and suffix != ".txt":
        return rows.read_parquet
    if root := xml.root_name(head.encode()):
        if root == bioc.ROOT:
            return bioc.read_bioc_xml
        if pubmed.holds_citations(root, head):
            return pubmed.read_pubmed
        if suffix != ".txt" or head.startswith("<?xml"):
            raise InputError(f"{name}: XML with the root <{root}> is neither PubMed nor BioC; check the path")
    if PASSAGE.match(head.lstrip()):
        return lambda name, content: read_pubtator(name, read_lines(name, content))
    if _JSON.match(head.lstrip()) or suffix in (".json", ".jsonl", ".ndjson"):
        return lambda name, content: rows.read_json(name, read_lines(name, content))
    return None


def _unmarked_reader(name: str, head: str) -> Reader:
    """The reader of a table or plain text."""
    suffix = _suffix(name)
    if not head.strip():
        raise InputError(f"{name}: the file is empty; check it or remove it")
    if "\0" in head:
        raise InputError(f"{name}: a binary or UTF-16 file; save it in UTF-8 as {_FORMATS}")
    if header := rows.document_header(io.StringIO(head, newline=None)):
        return lambda name, content: rows.read_csv(name, read_lines(name, content), header)
    if suffix in (".csv", ".tsv"):
        raise InputError(f"{name}: no header row names the columns {rows.NEEDED_COLUMNS}; add one")
    if re.match(r"\s*(PMID|TY  )- ", head):
        raise InputError(f"{name}: a MEDLINE or RIS citation list; export the records as PubMed XML")
    if suffix == ".txt":
        return lambda name, content: iter([standoff.read_standoff(name, content, {})])
    if suffix == ".xml":
        return pubmed.read_pubmed  # whose message says what is wrong with the start of the file
    raise InputError(f"{name}: not a kind of file that holds documents; give {_FORMATS}")


def _suffix(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix
