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
_TITLE_LINES = 6  # further down a single column, "name" or "text" is an entry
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
    """With no known headings, the table starts at the first row that has an id."""
    top = {
        separator: [split_line(line, separator) for line in lines[:HEADER_LINES]] for separator in SEPARATORS
    }
    ids_found = {
        (separator, column): sum(len(row) > 1 and _holds_ids(row[column]) for row in rows)
        for column in (1, 0)
        for separator, rows in top.items()
    }
    separator, column = max(ids_found, key=ids_found.__getitem__)
    if not ids_found[separator, column]:
        return None
    start = next(at for at, row in enumerate(top[separator]) if len(row) > 1 and any(map(_holds_ids, row)))
    return Header(start, separator, 2, {"ids": column, "text": 1 - column})


def _holds_ids(cell: str) -> bool:
    ids = split_ids(cell)
    return bool(ids) and all(map(_ID.fullmatch, ids))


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
    if header and header.width > 1:
        return [row["name"] for _, row in read_rows(str(path), lines, header) if row["name"]]
    if header and not names_of(lines[: header.line - 1]):
        lines[header.line - 1] = ""
    elif header and header.line <= _TITLE_LINES:
        raise InputError(
            f"{path}, line {header.line}: {lines[header.line - 1].strip()!r} may be a heading or a name; "
            "start the file with the heading `name`, and remove any title"
        )
    return names_of(_only_cell(f"{path}, line {number}", line) for number, line in enumerate(lines, 1))


def names_of(lines: Iterable[str]) -> list[str]:
    return [name for line in lines if (name := line.strip())]


def _only_cell(place: str, line: str) -> str:
    cell = line.strip().rstrip(",;\t")
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', cell):
        return quoted[1].replace('""', '"')
    if cell.startswith('"') and cell.count('"') % 2:
        raise InputError(f"{place}: a quotation mark is not closed; keep each name on one line")
    # A bare comma is part of the name only as in "2,4-D" or "cheese, soft".
    if re.search(r"\t|;\S|[^\d\s],\S", cell):
        raise InputError(f"{place}: several columns and none headed `name`; add a header row")
    return cell
