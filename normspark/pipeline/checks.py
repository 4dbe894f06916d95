"""What must hold before output is published.

A mention is checked against its text once, by the worker that finds it. It reaches a later release only
while the hash of that text is the same, so the checks on a whole release need no text.
"""

import pyarrow as pa
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from normspark.errors import NormsparkError
from normspark.pipeline.frames import DOCUMENTS, MENTIONS, whole_files
from normspark.pipeline.location import Location
from normspark.pipeline.manifest import Counts

_SPAN = ["doc_id", "start_offset", "end_offset", "text"]
_KEY = ["doc_id", "start_offset", "end_offset", "entity_type", "concept_id", "model"]


class CheckError(NormsparkError):
    """The output is wrong in a way that no input should cause."""

    def __init__(self, finding: str) -> None:
        super().__init__(f"{finding}, so nothing was published; run again, and report it if it recurs")


def check_mentions(documents: pa.RecordBatch, mentions: pa.Table) -> None:
    """Every span is its slice of the text, and has one row for each concept."""
    texts = dict(zip(documents["doc_id"].to_pylist(), documents["text"].to_pylist(), strict=True))
    for doc_id, start, end, text in zip(*(mentions[name].to_pylist() for name in _SPAN), strict=True):
        if texts[doc_id][start:end] != text or not 0 <= start < end:
            raise CheckError(f"document {doc_id}: the mention {text!r} is not the text at {start} to {end}")
    if mentions.group_by(_KEY, use_threads=False).aggregate([]).num_rows < len(mentions):
        # Rare: spans with the same ends may still differ in their fragments.
        keys = [repr(row) for row in mentions.select([*_KEY, "fragments"]).to_pylist()]
        if len(set(keys)) < len(keys):
            raise CheckError(f"a mention has two rows: {max(keys, key=keys.count)}")


def check_tables(spark: SparkSession, folder: Location, counts: Counts) -> dict[str, int]:
    """Counts reconcile, ids are unique, and mentions have a document and one source. Returns rows by table.

    Rows left from before a revision would lie in another file than the document's new rows.
    """
    if not counts.add_up:
        raise CheckError(f"the counts do not add up ({counts})")
    documents = DOCUMENTS.read(spark, [folder / "documents"]).selectExpr("doc_id", "1L AS documents")
    mentions = MENTIONS.read(spark, [folder / "mentions"]).select(
        "doc_id", F.spark_partition_id().alias("file")
    )
    mentions = (
        mentions.groupBy("doc_id", "file").count().selectExpr("doc_id", "count AS mentions", "1L AS files")
    )
    by_id = (
        documents.unionByName(mentions, allowMissingColumns=True)
        .groupBy("doc_id")
        .agg(*(F.coalesce(F.sum(name), F.lit(0)).alias(name) for name in ("documents", "mentions", "files")))
    )
    faults = {
        "appears twice": F.col("documents") > 1,
        "has mentions but no text": F.col("documents") == 0,
        "has mentions in two files": F.col("files") > 1,
    }
    examples = (F.min(F.when(fault, F.col("doc_id"))) for fault in faults.values())
    with whole_files(spark):  # a task's number then stands for a file, and is cheaper to group by than a name
        [(stored, found, *ids)] = by_id.agg(F.sum("documents"), F.sum("mentions"), *examples).collect()
    for fault, doc_id in zip(faults, ids, strict=True):
        if doc_id is not None:
            raise CheckError(f"document {doc_id} {fault}")
    if (stored or 0) != counts.kept:
        raise CheckError(f"{stored or 0:,} documents are stored, where {counts.kept:,} records were kept")
    return {"documents": counts.kept, "mentions": found or 0}
