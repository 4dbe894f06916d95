"""A table of cell lines: on each line a species' id, a tab, and the line's names joined by bars."""

from pathlib import Path

from normspark.errors import InputError
from normspark.formats.delimited import split_line
from normspark.formats.files import open_text

_LAYOUT = "each line must hold an id such as 9606 or species:ncbi:9606, a tab, and names joined by |"


def read_cell_lines(path: Path) -> list[tuple[str, str]]:
    """Each name with its species' id as written. Lines that open with # are comments."""
    names = []
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            row = split_line(line, "\t")
            species, joined, *_ = *row, "", ""
            if species.startswith("#") or not any(row):
                continue
            if not joined or not species.rpartition(":")[2].isdecimal():
                raise InputError(f"{path}, line {number}: not a cell line; {_LAYOUT}")
            names += [(name.strip(), species) for name in joined.split("|") if name.strip()]
    if not names:
        raise InputError(f"{path}: no cell lines; {_LAYOUT}")
    return names
