"""CSV and TSV as spreadsheets save them: any usual separator, notes above the header, blank rows."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from normspark.errors import InputError
from normspark.formats.files import MAX_RECORD_BYTES

# For each column that a reader wants, the headings that it may have, the best first.
Headings = Mapping[str, Sequence[str]]

SEPARATORS = "\t", ",", ";", "|"
HEADER_LINES = 30  # how far down a header is looked for

csv.field_size_limit(MAX_RECORD_BYTES)


@dataclass(frozen=True)
class Header:
    line: int  # from one; zero when the table has no header
    separator: str
    width: int
    columns: dict[str, int]


def match_headings(cells: Iterable[str], headings: Headings) -> dict[str, int]:
    """The position of each wanted column among these cells, whatever their case and punctuation."""
    plain = [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]
    found = {
        column: [plain.index(name) for name in names if name in plain] for column, names in headings.items()
    }
    return {column: positions[0] for column, positions in found.items() if positions}


def find_header(
    lines: Iterable[str], headings: Headings, is_enough: Callable[[Mapping[str, int]], bool]
) -> Header | None:
    for number, line in enumerate(islice(lines, HEADER_LINES), 1):
        for separator in SEPARATORS:
            cells = split_line(line, separator)
            if is_enough(columns := match_headings(cells, headings)):
                return Header(number, separator, len(cells), columns)
    return None


def split_line(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def read_rows(name: str, lines: Iterable[str], header: Header) -> Iterator[tuple[str, dict[str, str]]]:
    """The place and the wanted cells of each row under the header. `lines` starts at the top of the file."""
    reader = csv.reader(
        islice(lines, header.line, None), delimiter=header.separator, skipinitialspace=True, strict=True
    )
    place = f"{name}, line {header.line + 1}"
    try:
        for row in reader:
            cells = [cell.strip() for cell in row] + [""] * (header.width - len(row))
            if any(cells[header.width :]):
                raise InputError(
                    f"{place}: {len(cells)} cells in a table of {header.width} columns; "
                    f"put double quotes around text that contains {header.separator!r}"
                )
            if any(cells):
                if len(row) == 1 < header.width:
                    raise InputError(
                        f"{place}: one cell in a table of {header.width} columns; remove the line, "
                        "or put double quotes around text that spans lines"
                    )
                yield place, {column: cells[at] for column, at in header.columns.items()}
            place = f"{name}, line {header.line + reader.line_num + 1}"
    except csv.Error as error:
        raise InputError(
            f"{place}: a quotation mark is out of place ({error}); "
            "put the whole cell in double quotes and double each one inside it"
        ) from None
