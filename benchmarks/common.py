"""Where the benchmarks find their inputs, and how they print."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("DATA", ROOT / "../shared/data")).resolve()
MODELS = ROOT / "build/models"
DEFAULT_MODELS = [MODELS / name for name in ("taxon", "gene", "habitat", "phenotype")]
BASELINE_FILE = ROOT / "build/pubmed/pubmed20n0014.xml.gz"
UPDATE_FILE = ROOT / "build/pubmed/pubmed21n1298.xml.gz"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, as the docs hold it. Each row appears as soon as it is measured."""

    def show(cells: Sequence[object]) -> None:
        print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)

    show(header)
    print("|---" * len(header) + "|")
    for row in rows:
        show(row)
    print()
