"""The difference between two releases, by cause."""

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from normspark.pipeline.changes import CAUSES, Side, compare
from normspark.pipeline.frames import MENTIONS
from normspark.pipeline.manifest import Manifest
from normspark.pipeline.store import Store

MODEL_CHANGED, SCOPE_CHANGED = "model changed", "scope changed"
_LINK = ["doc_id", "start_offset", "end_offset", "text", "entity_type", "concept_id"]


def difference(spark: SparkSession, store: Store, old: Manifest, new: Manifest) -> dict[str, dict[str, int]]:
    """For each cause: the documents that it touches, and the mentions that it adds and removes.

    A link that two models both make, at whatever scores, is no difference.
    """
    folders = store.releases / old.id, store.releases / new.id
    shared = {model.fingerprint for model in old.models} & {model.fingerprint for model in new.models}
    same_code = F.lit(old.algorithm_version == new.algorithm_version)
    documents = compare(spark, Side(folders[0], []), Side(folders[1], [])).select("doc_id", "cause")
    documents = documents.where(F.col("cause").isNotNull())

    before, after = (
        MENTIONS.read(spark, [folder / "mentions"]).select(*_LINK, "model", F.lit(sign).alias("sign"))
        for folder, sign in zip(folders, (-1, 1), strict=True)
    )
    same_model = F.bool_and(same_code & F.col("model").isin(sorted(shared))).alias("same_model")
    links = before.union(after).groupBy(_LINK).agg(F.sum("sign").alias("sign"), same_model).where("sign != 0")
    cause = (
        F.when(F.col("cause") != "reissued", F.col("cause"))
        .when(~F.col("same_model"), MODEL_CHANGED)
        .otherwise(F.coalesce("cause", F.lit(SCOPE_CHANGED)))
    )
    touched = links.join(documents, "doc_id", "left").select("doc_id", cause.alias("cause"), "sign")
    totals = (
        touched.unionByName(documents.withColumn("sign", F.lit(0)))
        .groupBy("cause")
        .agg(
            F.count_distinct("doc_id"), F.sum(F.greatest("sign", F.lit(0))), -F.sum(F.least("sign", F.lit(0)))
        )
    )
    found = {cause: figures for cause, *figures in totals.collect()}
    columns = "documents", "mentions_added", "mentions_removed"
    return {
        cause: dict(zip(columns, found.get(cause, (0, 0, 0)), strict=True))
        for cause in (*CAUSES, MODEL_CHANGED, SCOPE_CHANGED)
    }
