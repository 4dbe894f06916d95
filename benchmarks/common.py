"""Where the benchmarks find their inputs, and how they measure and print."""

import os
import random
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from normspark.formats.documents import read_documents

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("DATA", ROOT / "../shared/data")).resolve()
MODELS = ROOT / "build/models"
DEFAULT_MODELS = [MODELS / name for name in ("taxon", "gene", "habitat", "phenotype")]
BASELINE_FILE = ROOT / "build/pubmed/pubmed20n0014.xml.gz"
UPDATE_FILE = ROOT / "build/pubmed/pubmed21n1298.xml.gz"
WARM_UP = "Mutations in human TP53 were absent from thermophilic Escherichia coli (EC) found in soft cheese."


def abstracts(count: int) -> list[str]:
    """Distinct real abstracts, of the daily update file, in a seeded random order."""
    texts = {
        document.text
        for document in read_documents([UPDATE_FILE])
        if len(document.text) > document.title_length + 1
    }
    return random.Random(0).sample(sorted(texts), count)


def alone(measure: Callable[..., Any], *arguments: object) -> Any:
    """Measure in a new process, where caches are cold."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def peak_gigabytes() -> float:
    """The most memory that this process has held, mapped files included. Linux only."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e9


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, as the docs hold it. Each row appears as soon as it is measured."""

    def show(cells: Sequence[object]) -> None:
        print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)

    show(header)
    print("|---" * len(header) + "|")
    for row in rows:
        show(row)
    print()
