"""Documents that come one to a row, with an id and a title, abstract or text: CSV, JSON and Parquet."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, BinaryIO

import pyarrow as pa

from normspark.errors import InputError
from normspark.formats import bioc
from normspark.formats.annotated import Document, join_title
from normspark.formats.delimited import Header, find_header, match_headings, read_rows
from normspark.formats.files import join_lines

NEEDED_COLUMNS = "`id`, and `title`, `abstract` or `text`"

_HEADINGS = {
    "id": ("id", "docid", "documentid", "pmid"),
    "title": ("title", "articletitle"),
    "abstract": ("abstract", "abstracttext"),
    "text": ("text",),
}
_PARQUET_ROWS = 1000


def _is_enough(columns: Mapping[str, object]) -> bool:
    return "id" in columns and len(columns) > 1


def document_header(lines: Iterable[str]) -> Header | None:
    return find_header(lines, _HEADINGS, _is_enough)


def read_csv(name: str, lines: Iterable[str], header: Header) -> Iterator[Document]:
    return (_document(place, row) for place, row in read_rows(name, lines, header))


def read_parquet(name: str, stream: BinaryIO) -> Iterator[Document]:
    import pyarrow.parquet as pq  # slow to import, and seldom needed

    try:
        file = pq.ParquetFile(stream)
        columns = _columns(tuple(file.schema_arrow.names))
        _require_columns(name, columns, file.schema_arrow.names)
        batches = file.iter_batches(_PARQUET_ROWS, columns=list(columns.values()))
        for number, row in enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1):
            yield _document(f"{name}, row {number}", {column: row[key] for column, key in columns.items()})
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name}: damaged Parquet ({error}); write or copy it again") from None


def read_json(name: str, lines: Iterator[str]) -> Iterator[Document]:
    """JSON Lines or one JSON value, holding rows or BioC."""
    for place, value in _json_values(name, lines):
        for number, item in enumerate(value if isinstance(value, list) else [value], 1):
            yield from _json_documents(f"{place}, item {number}" if item is not value else place, item)


def _json_values(name: str, lines: Iterator[str]) -> Iterator[tuple[str, Any]]:
    is_first = True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if is_first and not line.rstrip().endswith(("}", "]")):  # one value that spans the file
            yield name, _parse_json(name, number, join_lines(name, chain([line], lines)))
            return
        is_first = False
        yield f"{name}, line {number}", _parse_json(name, number, line.rstrip())


def _parse_json(name: str, first_line: int, text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {first_line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON ({error.msg}); write one object on each line") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}, line {first_line}: JSON nested too deep, or a number too long") from None


def _json_documents(place: str, item: Any) -> Iterator[Document]:
    if not isinstance(item, dict):
        raise InputError(f"{place}: not a JSON object; each document needs the keys {NEEDED_COLUMNS}")
    if bioc.is_bioc_json(item):
        yield from bioc.read_bioc_json(place, item)
        return
    columns = _columns(tuple(item))
    _require_columns(place, columns, item)
    yield _document(place, {column: item[key] for column, key in columns.items()})


@lru_cache(maxsize=64)
def _columns(keys: tuple[str, ...]) -> dict[str, str]:
    return {column: keys[at] for column, at in match_headings(keys, _HEADINGS).items()}


def _require_columns(place: str, columns: Mapping[str, str], present: Iterable[str]) -> None:
    if not _is_enough(columns):
        raise InputError(
            f"{place}: has {', '.join(present)[:200] or 'no fields'}; documents need {NEEDED_COLUMNS}"
        )


def _document(place: str, row: Mapping[str, Any]) -> Document:
    doc_id, title, abstract, text = (_cell(place, column, row.get(column)) for column in _HEADINGS)
    if not doc_id:
        raise InputError(f"{place}: the id is empty; give each document its own")
    return Document(doc_id, join_title(title, abstract or text), len(title))


def _cell(place: str, column: str, value: Any) -> str:
    if isinstance(value, str):
        return value.strip() if column != "text" else value
    if value is None or (isinstance(value, float) and math.isnan(value)):  # how pandas marks a missing text
        return ""
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")  # pandas turns whole-number ids into floats
    raise InputError(f"{place}: `{column}` holds a {type(value).__name__}; it must be text")
