"""Decide what becomes of each record, from its keys alone, so that no text is shuffled.

For each PMID the highest version stands, and of that version the latest record. A deletion removes the
version that it names, which may bring a lower one back.
"""

from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from normspark import tables
from normspark.errors import InputError
from normspark.pipeline.frames import DOCUMENTS, FILE_NAME, Keys, Tally, parquet_files, read_parquet
from normspark.pipeline.location import Location
from normspark.pipeline.manifest import Counts
from normspark.pipeline.records import DELETION, DOCUMENT
from normspark.progress import say

CURRENT, OLDER = "documents", "older_versions"  # the two tables in which a record can survive
_STAGED = pa.schema([*tables.STORED_DOCUMENTS, ("kind", pa.string())])
_LEDGER = pa.schema([("record_id", pa.int64()), ("origin", pa.string()), ("fate", pa.string())])


@dataclass(frozen=True)
class Staged:
    """Parsed records, as `records.stage_records` wrote them."""

    folder: Location
    rows: int

    def read(self, spark: SparkSession) -> DataFrame:
        return read_parquet(spark, [self.folder], _STAGED)

    @property
    def document_files(self) -> list[Location]:
        return parquet_files(self.folder / f"kind={DOCUMENT}")


def touched_ids(spark: SparkSession, staged: Staged, base: Location) -> Keys:
    """The ids whose standing record may change. Those with older versions are few, and always among them."""
    older = DOCUMENTS.read(spark, [base / OLDER]).select("doc_id")
    return Keys(staged.read(spark).select("doc_id").union(older), staged.rows)


def apply_records(
    spark: SparkSession, staged: Staged, base: Location | None, out: Location, ledger: Location
) -> Counts:
    """Write the two tables of `base` to `out`, with the records applied. Returns the change in counts."""
    tally = _tally()
    fates = tally.over(_decide(_candidates(spark, staged, base)))
    moved = fates.where((F.col("fate") != CURRENT) | (F.col("origin") == OLDER))
    moved.select(_LEDGER.names).write.parquet(ledger.uri)
    found = tally.values
    if found["conflict"]:
        doc_id, name = found["conflict"]
        raise InputError(f"{name}: the id {doc_id!r} is also that of a different document; give each its own")

    entries = read_parquet(spark, [ledger], _LEDGER)
    files = staged.document_files + (parquet_files(base / CURRENT) if base else [])
    older_files = parquet_files(base / OLDER) if base else []

    def with_fate(condition: Column, count: int) -> Keys:
        return Keys(entries.where(condition).select("record_id"), count)

    def pick(sources: list[Location], keys: Keys, table: str) -> None:
        if keys.count:
            rows = DOCUMENTS.read(spark, sources).join(keys.joinable, "record_id", "semi")
            DOCUMENTS.write(DOCUMENTS.sort(rows.repartition(1)), out / table)

    losers = with_fate(F.col("fate") != CURRENT, found["candidates"] - found[CURRENT])
    DOCUMENTS.carry(spark, files, losers, out / CURRENT, set(found["dirty_files"]))
    pick(older_files, with_fate(F.col("fate") == CURRENT, found["restored"]), CURRENT)
    holders = [file for file in files + older_files if file.name in found["older_files"]]
    pick(holders, with_fate(F.col("fate") == OLDER, found[OLDER]), OLDER)
    for table in (CURRENT, OLDER):
        DOCUMENTS.ensure_readable(out / table)
    return Counts(
        records=staged.rows - found[DELETION],
        kept=found[CURRENT] - found["were_current"],
        superseded=found["superseded"] + found[OLDER] - found["were_older"],
        deleted=found["deleted"],
        rejected=_rejections(spark, staged),
        deletions=found[DELETION],
    )


def _candidates(spark: SparkSession, staged: Staged, base: Location | None) -> DataFrame:
    def keys(rows: DataFrame, origin: str, kind: Column) -> DataFrame:
        columns = "doc_id", "version", "record_id", "text_hash", "source_file"
        labels = kind.alias("kind"), F.lit(origin).alias("origin"), F.col(FILE_NAME).alias("file")
        return rows.select(*columns, *labels)

    new = keys(staged.read(spark), "input", F.col("kind")).where(F.col("kind").isin(DOCUMENT, DELETION))
    if not base:
        return new
    current, older = (keys(DOCUMENTS.read(spark, [base / t]), t, F.lit(DOCUMENT)) for t in (CURRENT, OLDER))
    current = current.join(touched_ids(spark, staged, base).joinable, "doc_id", "semi")
    return new.union(current).union(older)


def _decide(candidates: DataFrame) -> DataFrame:
    """Add each row's `fate`: the table in which it survives, or how it ends."""
    newest_first = Window.partitionBy("doc_id").orderBy(F.desc("version"), F.desc("record_id"))
    later = F.lag(F.struct("version", "kind", "text_hash")).over(newest_first)
    rows = candidates.withColumn("later", later)
    unversioned = F.col("version").isNull()  # outside PubMed, where an id may repeat only with the same text
    overtaken = F.col("later").isNotNull() & (unversioned | (F.col("later.version") == F.col("version")))
    survivors_so_far = F.count_if((F.col("kind") == DOCUMENT) & ~overtaken).over(newest_first)
    fate = (
        F.when(F.col("kind") == DELETION, DELETION)
        .when(unversioned & (F.col("later.text_hash") != F.col("text_hash")), "conflict")
        .when(overtaken & (F.col("later.kind") == DELETION), "deleted")
        .when(overtaken, "superseded")
        .when(survivors_so_far == 1, CURRENT)
        .otherwise(OLDER)
    )
    return rows.withColumn("fate", fate)


def _tally() -> Tally:
    fate, origin = F.col("fate"), F.col("origin")
    return Tally(
        **{name: F.count_if(fate == name) for name in (CURRENT, OLDER, DELETION, "superseded", "deleted")},
        candidates=F.count("*"),
        were_current=F.count_if(origin == CURRENT),
        were_older=F.count_if(origin == OLDER),
        restored=F.count_if((origin == OLDER) & (fate == CURRENT)),
        dirty_files=F.collect_set(F.when(~fate.isin(CURRENT, DELETION), F.col("file"))),
        older_files=F.collect_set(F.when(fate == OLDER, F.col("file"))),
        conflict=F.min(F.when(fate == "conflict", F.array("doc_id", "source_file"))),
    )


def _rejections(spark: SparkSession, staged: Staged) -> dict[str, int]:
    kinds = {name.removeprefix("kind=") for name in staged.folder.names() if name.startswith("kind=")}
    if not (reasons := kinds - {DOCUMENT, DELETION}):
        return {}
    example = F.min(F.concat_ws(", document ", "source_file", "doc_id"))
    rows = staged.read(spark).where(F.col("kind").isin(reasons)).groupBy("kind").agg(F.count("*"), example)
    rejected = {}
    for reason, count, place in sorted(rows.collect()):
        say(f"Rejected {count:,} as {reason}, among them {place}")
        rejected[reason] = count
    return rejected
