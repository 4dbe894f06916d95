"""What users wait for: whole commands by the wall clock, from start to exit."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import DATA, DEFAULT_MODELS, MODELS, UPDATE_FILE, WARM_UP, print_table

MODEL_OPTIONS = [f"--model={model}" for model in DEFAULT_MODELS]


def seconds(*arguments: object, environment: dict[str, str] | None = None) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "normspark", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | (environment or {}))
    return time.perf_counter() - started


def rows(scratch: Path) -> Iterator[tuple[str, str]]:
    with gzip.open(DATA / "abstracts/microbiology-1.jsonl.gz") as lines:
        words = [word for line in lines for word in json.loads(line)["abstract"].split()]
    (scratch / "one.txt").write_text("soft cheese\n")
    (scratch / "many.txt").write_text("\n".join(" ".join(words[at : at + 3]) for at in range(0, 300_000, 3)))
    habitat = f"--model={MODELS / 'habitat'}"
    commands = {
        "`--help`": ["--help"],
        "`annotate --text`, four models": ["annotate", *MODEL_OPTIONS, "--text", WARM_UP],
        "`link`, one name": ["link", habitat, scratch / "one.txt"],
        "`link`, 100,000 names": ["link", habitat, scratch / "many.txt"],
        "`evaluate`, 100 abstracts": [
            "evaluate",
            f"--model={MODELS / 'gene'}",
            DATA / "genes/nlm_gene/NLMgene_Test.PubTator",
        ],
        "`annotate`, one daily file, four models": [
            "annotate",
            UPDATE_FILE,
            *MODEL_OPTIONS,
            "--out",
            scratch / "daily",
        ],
        "`ingest`, 102,000 abstracts": ["ingest", DATA / "abstracts", "--out", scratch / "ingested"],
    }
    for title, arguments in commands.items():
        yield title, f"{seconds(*arguments):.1f} s"
    corpus = seconds("corpus", scratch / "ingested", "--out", scratch / "corpus")
    embed = seconds("embed", scratch / "corpus", "--out", scratch / "vectors")
    yield "`embed` on them", f"{embed:.0f} s"
    yield "`corpus` on them, Spark's start included", f"{corpus:.1f} s, {corpus / embed:.0%} of `embed`"
    cold = {"NUMBA_CACHE_DIR": str(scratch / "kernels")}
    yield (
        "`demo`, the first time, compiling every kernel",
        f"{seconds('demo', '--out', scratch / 'demo', environment=cold):.0f} s",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="normspark-") as folder:
        print_table(["Command", "Time"], rows(Path(folder)))
