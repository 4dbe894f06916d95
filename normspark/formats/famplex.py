"""FamPlex's names for protein families and complexes (Bachman, Gyori and Sorger, 2018)."""

import csv
from pathlib import Path

from normspark.errors import InputError
from normspark.formats.files import open_text


def read_family_names(path: Path) -> list[str]:
    """The texts that `grounding_map.csv` grounds to a family. A row is a text, then namespaces and ids."""
    with open_text(path) as lines:
        names = [row[0] for row in csv.reader(lines) if "FPLX" in row[1::2]]
    if not names:
        raise InputError(
            f"{path}: no row has the namespace FPLX; give FamPlex's comma-separated grounding_map.csv"
        )
    return names
