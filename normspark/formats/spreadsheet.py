"""Tables that people open in a spreadsheet, where users' text must stay text."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

FORMULA = r"^(\s*[=+\-@]|[\t\r])"  # how a cell starts that a spreadsheet would run
_starts_formula = re.compile(FORMULA).match


def write_tsv(header: Sequence[str], rows: Iterable[Iterable[object]], stream: TextIO) -> None:
    """Nulls are empty cells. Text that would be taken for a formula gets a leading apostrophe."""
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _starts_formula(cell) else cell for cell in row
        )
