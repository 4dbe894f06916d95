"""XML to published release at scale: `python -m benchmarks.scale DOCUMENTS`.

The input is copies of the two NLM files' records under new PMIDs. Nothing is cached between batches,
so a copy costs as much as its original.
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil
import pyarrow.parquet as pq
from isal import igzip

import normspark
from benchmarks.common import BASELINE_FILE, DEFAULT_MODELS, ROOT, UPDATE_FILE, print_table
from normspark import tables
from normspark.formats.documents import read_records
from normspark.release.reader import open_release
from normspark.release.search import Search, find_evidence

RECORDS_PER_FILE = 30_000  # as in NLM's baseline
ONE_PROCESS_FILES = 7  # its rate is steady, so this many stand for all
ARTICLE = re.compile(rb"<PubmedArticle>.*?</PubmedArticle>", re.DOTALL)
PMID = re.compile(rb"<PMID[^>]*>\d+</PMID>")
CONCEPTS = "NCBIGene:7157", "NCBITaxon:1639", "OBT:001480"  # TP53, Listeria monocytogenes, cheese


def articles(path: Path) -> list[bytes]:
    with igzip.open(path) as stream:
        return ARTICLE.findall(stream.read())


def write_file(
    mirror: Path, number: int, records: Iterable[tuple[int, bytes]], deletes: Iterable[int] = ()
) -> None:
    with igzip.open(mirror / f"pubmed26n{number:04}.xml.gz", "wb") as stream:
        stream.write(b"<PubmedArticleSet>\n")
        for pmid, article in records:
            stream.write(PMID.sub(b'<PMID Version="1">%d</PMID>' % pmid, article, count=1) + b"\n")
        for pmid in deletes:
            stream.write(b'<DeleteCitation><PMID Version="1">%d</PMID></DeleteCitation>' % pmid)
        stream.write(b"</PubmedArticleSet>\n")


def write_baseline(mirror: Path, documents: int) -> None:
    mixed = articles(BASELINE_FILE) + articles(UPDATE_FILE)
    random.Random(0).shuffle(mixed)
    numbered = zip(range(1, documents + 1), cycle(mixed))
    for number, _ in enumerate(range(0, documents, RECORDS_PER_FILE), 1):
        write_file(mirror, number, islice(numbered, RECORDS_PER_FILE))


def write_daily(mirror: Path, documents: int) -> None:
    """The update file's records: half new, half revising the text of PMIDs all over the range; 20 deletes."""
    daily = articles(UPDATE_FILE)
    touched = random.Random(1).sample(range(1, documents + 1), min(documents, len(daily) // 2))
    pmids = [*touched[20:], *range(documents + 1, documents + len(daily))]
    write_file(mirror, len(list(mirror.iterdir())) + 1, zip(pmids, daily, strict=False), touched[:20])


def one_process_rate(mirror: Path, out: Path) -> float:
    """Read, annotate and write Parquet, with the models already loaded, and no checks or derived tables."""
    annotator = normspark.load(*DEFAULT_MODELS)
    annotator.annotate("TP53 of Escherichia coli in cheese")
    count, started = 0, time.perf_counter()
    with (
        pq.ParquetWriter(out / "documents.parquet", tables.DOCUMENTS, compression="zstd") as documents,
        pq.ParquetWriter(out / "mentions.parquet", tables.MENTIONS, compression="zstd") as mentions,
    ):
        for path in sorted(mirror.iterdir())[:ONE_PROCESS_FILES]:
            with path.open("rb") as stream:
                for batch in read_records(path.name, stream, {}):
                    documents.write(batch.select(tables.DOCUMENTS.names))
                    mentions.write(annotator.annotate_documents(batch))
                    count += len(batch)
    return count / (time.perf_counter() - started)


def submit_refresh(mirror: Path, store: Path) -> tuple[float, dict[str, int]]:
    """Seconds from start to exit, and the peak resident bytes of each kind of process."""
    programs = Path(sys.executable).parent
    command = [
        programs / "spark-submit",
        "--properties-file",
        "conf/local.properties",
        "--master",
        "local[2]",
    ]
    command += ["jobs/refresh.py", f"--pubmed={mirror}", f"--store={store}"]
    command += [f"--model={model}" for model in DEFAULT_MODELS]
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    peaks: dict[str, int] = defaultdict(int)
    started = time.perf_counter()
    job = psutil.Popen(command, cwd=ROOT, env=environment, stdout=sys.stderr)
    while job.poll() is None:
        with suppress(psutil.Error):  # a process ended while it was being measured
            for process in (job, *job.children(recursive=True)):
                peaks[role(process)] = max(peaks[role(process)], process.memory_info().rss)
        with suppress(psutil.TimeoutExpired):
            job.wait(0.5)
    if job.returncode:
        raise SystemExit(job.returncode)
    return time.perf_counter() - started, peaks


def role(process: psutil.Process) -> str:
    if not process.name().startswith("python"):
        return "the JVM"
    return "a Python worker" if "pyspark.daemon" in process.cmdline() else "the Python driver"


def look_ups(store: Path, documents: int) -> Iterator[tuple[str, str]]:
    """Each look-up opens the release anew."""

    def seconds(look_up, key) -> float:
        started = time.perf_counter()
        with open_release(store) as release:
            look_up(release, key)
        return time.perf_counter() - started

    def by_pmid(release, pmid):
        return [release.rows(f"FROM {table} WHERE pmid = {pmid}") for table in ("documents", "mentions")]

    def by_concept(release, concept):
        return find_evidence(release, Search(concept), 20).fetchall()

    pmids = random.Random(2).sample(range(1, documents + 1), 5)
    yield "Look-up by PMID, median of 5", f"{median(seconds(by_pmid, pmid) for pmid in pmids):.2f} s"
    yield (
        "20 sentences by concept, slowest of 3",
        f"{max(seconds(by_concept, key) for key in CONCEPTS):.2f} s",
    )


def measure(documents: int, scratch: Path) -> Iterator[tuple[str, str]]:
    mirror, store = scratch / "mirror", scratch / "store"
    mirror.mkdir()
    write_baseline(mirror, documents)
    rate = one_process_rate(mirror, scratch)
    yield "One process", f"{rate:,.0f} documents/s"
    rebuild, peaks = submit_refresh(mirror, store)
    yield (
        "Rebuild through spark-submit, two cores",
        f"{rebuild:.0f} s, {documents / rebuild / rate:.2f}x that rate",
    )
    size = sum(file.stat().st_size for file in (store / "current").resolve().rglob("*.parquet"))
    yield "Size of the release", f"{size / 1e6:,.0f} MB"
    write_daily(mirror, documents)
    refresh, later_peaks = submit_refresh(mirror, store)
    yield "Refresh with one daily file", f"{refresh:.0f} s, {refresh / rebuild:.0%} of the rebuild"
    yield "Refresh with nothing new", f"{submit_refresh(mirror, store)[0]:.1f} s"
    for name in sorted(peaks):
        yield f"Peak memory of {name}", f"{max(peaks[name], later_peaks[name]) / 1e9:.2f} GB"
    yield from look_ups(store, documents)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=int)
    wanted = parser.parse_args().documents
    with tempfile.TemporaryDirectory(prefix="normspark-") as folder:
        print_table([f"{wanted:,} documents", "Measured"], measure(wanted, Path(folder)))
