"""Users' lists: a table of examples, and names to link, block or allow."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document, canonical_type, split_ids
from normspark.formats.delimited import HEADER_LINES, SEPARATORS, Header, find_header, read_rows, split_line
from normspark.formats.files import open_binary, read_lines

_NAME_HEADINGS = "mention", "text", "term", "name", "synonym", "word", "label", "names", "terms", "words"
_EXAMPLE_HEADINGS = {
    "text": _NAME_HEADINGS,
    "ids": ("conceptid", "conceptids", "identifier", "curie", "geneid", "taxid", "taxonid", "id", "concept"),
    "type": ("entitytype", "type"),
}
_ID = re.compile(r"[A-Za-z][\w.]*[:_]\S+|[A-Z]?\d+")  # OBT:000334, a URL, D001943, 7157
_TABLE_SUFFIXES = {".csv", ".tsv"}


def read_examples(path: Path) -> list[Document]:
    """A table of mentions and their concept ids, with or without a header: one document for each row."""
    with open_binary(path) as content:
        lines = list(read_lines(str(path), content))
    header = find_header(lines, _EXAMPLE_HEADINGS, lambda found: {"text", "ids"} <= found.keys())
    header = header or _infer_header(lines)
    examples = [_example(*row) for row in read_rows(str(path), lines, header)] if header else []
    if not examples:
        raise InputError(f"{path}: no examples; expected two columns, a mention and its concept id")
    return examples


def _infer_header(lines: Sequence[str]) -> Header | None:
    """With no known headings, the table starts at the first row that pairs a text with an id."""

    def rows_with_ids(separator: str, column: int) -> list[int]:
        rows = (split_line(line, separator) for line in lines[:HEADER_LINES])
        pairs = ((at, row) for at, row in enumerate(rows) if len(row) > 1 and all(row[:2]))
        return [at for at, row in pairs if all(map(_ID.fullmatch, split_ids(row[column])))]

    layouts = [(separator, column) for column in (1, 0) for separator in SEPARATORS]
    separator, column = max(layouts, key=lambda layout: len(rows_with_ids(*layout)))
    rows = rows_with_ids(separator, column)
    return Header(rows[0], separator, 2, {"ids": column, "text": 1 - column}) if rows else None


def _example(place: str, row: dict[str, str]) -> Document:
    if not row["text"]:
        raise InputError(f"{place}: the mention is empty; fill it in or remove the row")
    whole = ((0, len(row["text"])),)
    annotation = Annotation(whole, canonical_type(row.get("type", "")), split_ids(row["ids"]))
    return Document(place, row["text"], annotations=(annotation,))


def read_names(path: Path) -> list[str]:
    """A name on each line; in a `.csv` or `.tsv` file, the column headed `name`, or else the only one."""
    with open_binary(path) as content:
        lines = list(read_lines(str(path), content))
    if _TABLE_SUFFIXES.isdisjoint(map(str.lower, path.suffixes)):
        return names_of(lines)
    header = find_header(lines, {"name": _NAME_HEADINGS}, bool)
    # Further down a single column, "name" or "text" is an entry, not a heading.
    if header and (header.width > 1 or not names_of(lines[: header.line - 1])):
        if header.width > 1:
            return [row["name"] for _, row in read_rows(str(path), lines, header) if row["name"]]
        lines = lines[header.line :]
    return names_of(_only_cell(f"{path}, line {number}", line) for number, line in enumerate(lines, 1))


def names_of(lines: Iterable[str]) -> list[str]:
    return [name for line in lines if (name := line.strip())]


def _only_cell(place: str, line: str) -> str:
    cell = line.strip().rstrip(",;\t")
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', cell):
        return quoted[1].replace('""', '"')
    # A bare comma is part of the name only as in "2,4-D" or "cheese, soft".
    if re.search(r"\t|;\S|[^\d\s],\S", cell):
        raise InputError(f"{place}: several columns and none headed `name`; add a header row")
    return cell
