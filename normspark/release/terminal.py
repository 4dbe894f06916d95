"""Mentions and query results for people to read in a terminal."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Number
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyRelation
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from normspark.progress import say
from normspark.release.highlight import Row, segments
from normspark.release.reader import open_release
from normspark.release.samples import sample_documents

_COLOURS = {"gene": "blue", "gene_family": "cyan", "taxon": "green", "habitat": "yellow"}
_READABLE_WIDTH = 15  # of a column whose text wraps
# A terminal would obey these. One character stands for one, so offsets still hold.
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], " ")


def print_annotated(texts: Sequence[str], mentions: pa.Table) -> None:
    """Each text with its mentions in colour, then their links. `doc_id` is a text's position."""
    rows = mentions.to_pylist()
    for at, text in enumerate(texts):
        _print_document(Text(), text, [row for row in rows if row["doc_id"] == str(at)])


def print_sample(store: Path, documents: int = 2) -> None:
    """A few documents of a release that between them show its entity types."""
    with open_release(store) as release:
        for document in sample_documents(release, documents):
            heading = Text.assemble((_plain(f"{document['doc_id']}  "), "dim"))
            _print_document(heading, document["text"], document["mentions"])


def print_result(result: DuckDBPyRelation, limit: int, as_evidence: bool) -> None:
    """The first rows of a query, as a table, or of a search, as sentences."""
    rows = result.to_arrow_table()
    if as_evidence:
        _print_evidence(rows[:limit].to_pylist())
    else:
        print_table(
            rows.column_names, list(zip(*(cells.to_pylist() for cells in rows[:limit].columns), strict=True))
        )
    if len(rows) > limit:
        say(f"The first {limit:,} rows; for more, raise --limit or give --format csv")
    else:
        say(f"{len(rows):,} row{'s' * (len(rows) != 1)}")


def print_table(names: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Rows with more columns than the screen can show are printed one under another, a value a line."""
    console = _console()
    lines = [
        [cell if isinstance(cell, Text) else Text(_plain(cell)) for cell in row] for row in [names, *rows]
    ]
    widths = (min(max(map(len, column)), _READABLE_WIDTH) for column in zip(*lines, strict=True))
    if sum(width + 3 for width in widths) > console.width:
        table = Table(Column(style="dim"), Column(overflow="fold"), box=None, show_header=False)
        for line in lines[1:]:
            for name, cell in zip(lines[0], line, strict=True):
                table.add_row(name, cell)
            table.add_row()
    else:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
        for at, name in enumerate(lines[0]):
            is_numeric = any(isinstance(row[at], Number) for row in rows)
            table.add_column(name, justify="right" if is_numeric else "left", overflow="fold")
        for line in lines[1:]:
            table.add_row(*line)
    console.print(table)


def _print_evidence(rows: Sequence[Row]) -> None:
    """The rows of a search: the paper and the concepts, then the sentence with their mentions in colour."""
    console = _console()
    for row in rows:
        heading = Text(_plain(row["doc_id"] + (f" ({row['year']})" if row["year"] else "")), "bold")
        sentence = Text(_plain(row["sentence"]))
        for colour, concept_id, label, start, end in _sides(row):
            heading.append(_plain(f"  {label}"), colour).append(_plain(f" {concept_id}"), "not bold dim")
            sentence.stylize(f"bold {colour}", start - row["sentence_start"], end - row["sentence_start"])
        heading.append(f"  {row['score']:.2f}", "not bold dim").append(
            "  retracted" * bool(row["retracted"]), "red"
        )
        console.print(heading, Padding.indent(sentence, 4))


def _sides(row: Row) -> list[tuple[str, str, str, int, int]]:
    if "concept_id" in row:
        return [("green", row["concept_id"], row["label"], row["start_offset"], row["end_offset"])]
    return [
        (colour, row[f"{side}_id"], row[f"{side}_label"], row[f"{side}_start"], row[f"{side}_end"])
        for side, colour in (("subject", "green"), ("object", "yellow"))
    ]


def _print_document(line: Text, text: str, mentions: Sequence[Row]) -> None:
    for piece, covering in segments(text, mentions):
        line.append(_plain(piece), _style(covering[0]["entity_type"]) if covering else None)
    _console().print(line)
    links: dict[tuple, tuple] = {}  # a repeated mention is listed once
    for row in mentions:
        label = row["label"] and row["label"] + (f" ({row['taxon_id']})" if row["taxon_id"] else "")
        mention = Text(_plain(row["text"]), _style(row["entity_type"]))
        link = (mention, row["entity_type"], row["concept_id"], label, Decimal(f"{row['score']:.2f}"))
        links.setdefault((row["text"], row["entity_type"], row["concept_id"]), link)
    if links:
        print_table(("mention", "type", "concept", "label", "score"), list(links.values()))
    else:
        _console().print("No mentions.")


def _style(entity_type: str) -> str:
    return f"bold {_COLOURS.get(entity_type, 'magenta')}"


def _plain(value: object) -> str:
    return "" if value is None else str(value).translate(_CONTROLS)


def _console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160  # a file or a pipe has no edge to wrap at
    return console
