"""Run models over documents on the executors."""

from collections.abc import Iterable, Iterator, Mapping

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from normspark import tables
from normspark.pipeline.checks import check_mentions
from normspark.pipeline.frames import MENTIONS
from normspark.pipeline.shipping import Shipment


def find_mentions(
    documents: DataFrame, models: Shipment, due: Mapping[str, Column], given_spans: bool = False
) -> DataFrame:
    """Sorted mentions. `due` limits a model, by fingerprint, to the documents that meet a condition."""
    limited = list(due)

    def annotate(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            scope = {name: batch[name].to_numpy(zero_copy_only=False) for name in limited}
            mentions = models.open().annotate_documents(batch, given_spans, scope)
            check_mentions(batch, mentions)
            yield from mentions.to_batches()

    columns = ["doc_id", "pmid", "text", *["spans"] * given_spans]
    masks = (F.coalesce(due[name], F.lit(False)).alias(name) for name in limited)
    batches = documents.select(*columns, *masks)
    return MENTIONS.sort(batches.mapInArrow(annotate, from_arrow_schema(tables.MENTIONS)))
