"""The corpus stage: select documents, preprocess them, and write shards of text for gensim."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import Broadcast
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from normspark import storage
from normspark.embeddings.corpus import PREPROCESSOR, SHARDS, build_preprocessor, corpus_lines
from normspark.embeddings.settings import CorpusSettings
from normspark.errors import InputError
from normspark.formats.documents import held_out_ids
from normspark.formats.mesh import read_mesh
from normspark.pipeline.frames import Tally
from normspark.pipeline.hadoop import locate
from normspark.pipeline.inputs import find_inputs
from normspark.pipeline.location import Location
from normspark.pipeline.outputs import built_aside
from normspark.pipeline.records import parse
from normspark.pipeline.scope import in_scope
from normspark.pipeline.session import tracked
from normspark.text.preprocess import Preprocessor

_COUNTS = ("documents_selected", "extra_documents", "held_out", "sentences", "terms")


def build_corpus(
    spark: SparkSession, documents: DataFrame, settings: CorpusSettings, out: Location
) -> dict[str, int]:
    """Write the corpus folder `out`, and return its counts."""
    mesh = read_mesh(settings.mesh) if settings.mesh and settings.select.needs_mesh else None
    chosen = documents.where(in_scope(settings.select.resolve(mesh), unindexed=False))
    chosen = chosen.select("doc_id", "text", F.lit(True).alias("selected"))
    if settings.extra:
        extra = parse(spark, find_inputs(map(locate, settings.extra))).where("kind = 'document'")
        chosen = chosen.unionByName(extra.select("doc_id", "text", F.lit(False).alias("selected")))
    held_out = spark.sparkContext.broadcast(held_out_ids(settings.holdout) if settings.holdout else set())
    preprocessor = build_preprocessor(settings.preprocessing)

    # Hashing balances the shards, and mixes years and sources, which gradient descent does better on.
    shards = chosen.repartition(settings.shards or spark.sparkContext.defaultParallelism, "doc_id")
    blocks = shards.sortWithinPartitions(F.xxhash64("doc_id")).mapInArrow(
        partial(_preprocess, spark.sparkContext.broadcast(preprocessor), held_out),
        "lines string, " + ", ".join(f"{name} long" for name in _COUNTS),
    )
    tally = Tally(**{name: F.coalesce(F.sum(name), F.lit(0)) for name in _COUNTS})
    with built_aside(out) as scratch, tempfile.TemporaryDirectory(prefix="normspark-") as local:
        with tracked(spark, "Building the corpus"):
            tally.over(blocks).where("terms > 0").select("lines").write.text(
                (scratch / out.name / SHARDS).uri
            )
        if not tally.values["terms"]:
            raise InputError(
                "the selection holds no text; check its terms and years, and that the documents have MeSH"
            )
        storage.save(preprocessor, Path(local, PREPROCESSOR))
        (scratch / out.name / PREPROCESSOR).upload(Path(local, PREPROCESSOR))
    return tally.values


def _preprocess(
    preprocessor: Broadcast[Preprocessor], held_out: Broadcast[set[str]], batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """One row for each batch of documents, with all its lines in one string: the JVM only has to write it."""
    dropped = pa.array(held_out.value, pa.string())
    for batch in batches:
        kept = batch.filter(~pc.field("doc_id").isin(dropped))
        lines = corpus_lines(kept["text"].to_pylist(), preprocessor.value)
        selected, terms = (
            kept["selected"].true_count,
            pc.sum(pc.count_substring(lines, " "), min_count=0).as_py() + len(lines),
        )
        counts = zip(
            _COUNTS, (selected, len(kept) - selected, len(batch) - len(kept), len(lines), terms), strict=True
        )
        yield pa.RecordBatch.from_pylist([{"lines": "\n".join(lines.to_pylist()), **dict(counts)}])
