"""How the documents of two releases differ, and which mentions that leaves valid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from normspark import tables
from normspark.pipeline.frames import DOCUMENTS, FILE_NAME, Keys, Tally, read_parquet
from normspark.pipeline.location import Location
from normspark.pipeline.manifest import ModelUse
from normspark.pipeline.scope import in_scope

# `revised` is a change of text; `reissued` is a later record with the same text, as when MeSH is added.
CAUSES = "new", "revised", "reissued", "deleted"
_STALE = pa.schema([tables.DOC_ID, ("reused", tables.STRINGS)])


@dataclass(frozen=True)
class Side:
    """A release, or one being built, with those of its models that the other side also has."""

    folder: Location
    models: Sequence[ModelUse]

    def keys(self, spark: SparkSession, only: Keys | None) -> DataFrame:
        covering = [F.when(covers(model), model.fingerprint) for model in self.models]
        models = F.sort_array(F.array_compact(F.array(*covering).cast("array<string>"))).alias("models")
        facts = F.struct("text_hash", "retracted", "source_file", F.col(FILE_NAME).alias("file"), models)
        keys = DOCUMENTS.read(spark, [self.folder / "documents"]).select("doc_id", facts.alias("facts"))
        return keys.join(only.joinable, "doc_id", "semi") if only else keys


@dataclass(frozen=True)
class Changes:
    by_cause: dict[str, int]
    stale: Keys  # documents whose rows change, each with the models whose rows are `reused`
    files: frozenset[str]  # the files of the new release's documents that hold any of them
    outdates_mentions: bool  # whether any of them was in the old release
    reuses_mentions: bool  # whether any of them keeps the rows of some model

    @property
    def stale_ids(self) -> Keys:
        return Keys(self.stale.frame.select("doc_id"), self.stale.count)

    @classmethod
    def read(cls, spark: SparkSession, folder: Location, found: dict[str, Any]) -> "Changes":
        """From what `write_changes` wrote and returned."""
        stale = Keys(read_parquet(spark, [folder], _STALE), found["stale"])
        by_cause = {cause: found[cause] for cause in CAUSES}
        return cls(by_cause, stale, frozenset(found["files"]), found["outdated"] > 0, found["reusing"] > 0)


def covers(model: ModelUse) -> Column:
    return in_scope(model.scope, model.unindexed)


def compare(spark: SparkSession, old: Side, new: Side, only: Keys | None = None) -> DataFrame:
    """A row for each document of either side, with the `cause` of its change, or null."""
    before = old.keys(spark, only).withColumnRenamed("facts", "old")
    after = new.keys(spark, only).withColumnRenamed("facts", "new")
    cause = (
        F.when(F.col("old").isNull(), "new")
        .when(F.col("new").isNull(), "deleted")
        .when(F.col("old.text_hash") != F.col("new.text_hash"), "revised")
        .when(F.col("old.source_file") != F.col("new.source_file"), "reissued")
    )
    return before.join(after, "doc_id", "full").withColumn("cause", cause)


def write_changes(compared: DataFrame, folder: Location) -> dict[str, Any]:
    """Write the stale documents, and return the figures that `Changes.read` needs."""
    same_text = F.col("old.text_hash").eqNullSafe(F.col("new.text_hash"))
    stale = ~same_text | (F.col("old.models") != F.col("new.models"))
    stale |= F.col("old.retracted") != F.col(
        "new.retracted"
    )  # its mentions stand, but not its co-occurrences
    reused = F.when(same_text, F.array_intersect("old.models", "new.models")).otherwise(F.array())
    tally = Tally(
        **{cause: F.count_if(F.col("cause") == cause) for cause in CAUSES},
        stale=F.count_if(stale),
        outdated=F.count_if(stale & F.col("old").isNotNull()),
        reusing=F.count_if(stale & (F.size(reused) > 0)),
        files=F.collect_set(F.when(stale, F.col("new.file"))),
    )
    tally.over(compared).where(stale).select("doc_id", reused.alias("reused")).write.parquet(folder.uri)
    return tally.values
