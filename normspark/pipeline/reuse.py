"""The mentions of a new release: annotate what must be done again, and carry the rest across."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from normspark.pipeline.annotation import find_mentions
from normspark.pipeline.changes import Changes, covers
from normspark.pipeline.frames import DOCUMENTS, FILE_NAME, MENTIONS, Tally, parquet_files
from normspark.pipeline.location import Location
from normspark.pipeline.manifest import ModelUse
from normspark.pipeline.shipping import Shipment


@dataclass(frozen=True)
class Reuse:
    """What the previous release offers."""

    mentions: Location
    models: frozenset[str]  # the fingerprints that both releases have
    changes: Changes
    in_place: bool  # whether its files can stand, less some rows; otherwise all rows are laid out anew


def files_to_annotate(documents: Location, models: Sequence[ModelUse], reuse: Reuse | None) -> list[Location]:
    files = parquet_files(documents)
    if reuse and all(model.fingerprint in reuse.models for model in models):
        return [file for file in files if file.name in reuse.changes.files]
    return files


def annotate_files(
    spark: SparkSession,
    files: Sequence[Location],
    models: Sequence[ModelUse],
    shipment: Shipment,
    reuse: Reuse | None,
    out: Location,
) -> int:
    """Write the mentions that cannot be reused. Returns the number of documents that any model read."""
    documents = DOCUMENTS.read(spark, files)
    due = {model.fingerprint: covers(model) for model in models}
    if reuse:
        documents = documents.join(reuse.changes.stale.joinable, "doc_id", "left")
        for name in reuse.models:
            due[name] &= F.col("reused").isNotNull() & ~F.array_contains("reused", name)
    tally = Tally(documents=F.count("*"))
    documents = tally.over(documents.where(reduce(or_, due.values())))
    MENTIONS.write(find_mentions(documents, shipment, due), out)
    return tally.values.get("documents", 0)  # Spark drops a plan that it knows to be empty


def assemble_mentions(
    spark: SparkSession, fresh: Sequence[Location], reuse: Reuse | None, documents: int, out: Location
) -> list[str]:
    """Fresh and reused mentions, a document in one file. Names the files that were not carried in place."""
    moved = None
    if reuse and reuse.in_place:
        moved = _carry_in_place(spark, reuse, out)
        documents = reuse.changes.stale.count
    elif reuse:
        moved = _reusable(spark, [reuse.mentions], reuse, "left")
    carried = set(out.names())
    if moved is None:
        MENTIONS.copy(spark, fresh, out)
    else:
        MENTIONS.write(MENTIONS.spread(moved.unionByName(MENTIONS.read(spark, fresh)), documents), out)
    MENTIONS.ensure_readable(out)
    return [file.name for file in parquet_files(out) if file.name not in carried]


def _carry_in_place(spark: SparkSession, reuse: Reuse, out: Location) -> DataFrame | None:
    """Carry the files across without the stale documents. Returns such rows of theirs as are still valid."""
    files, changes = parquet_files(reuse.mentions), reuse.changes
    MENTIONS.carry(spark, files, changes.stale_ids, out, dirty=None if changes.outdates_mentions else ())
    if not changes.reuses_mentions:
        return None
    # Reading the ids first spares the wide read of the files that hold none.
    ids = MENTIONS.read(spark, files).select("doc_id", FILE_NAME)
    holders = ids.join(changes.stale_ids.joinable, "doc_id", "semi").select("file_name").distinct()
    names = {name for (name,) in holders.collect()}
    return _reusable(spark, [file for file in files if file.name in names], reuse, "inner")


def _reusable(spark: SparkSession, sources: Sequence[Location], reuse: Reuse, join: str) -> DataFrame:
    rows = MENTIONS.read(spark, sources).where(F.col("model").isin(sorted(reuse.models)))
    rows = rows.join(reuse.changes.stale.joinable, "doc_id", join)
    return rows.where(F.col("reused").isNull() | F.array_contains("reused", F.col("model"))).drop("reused")
