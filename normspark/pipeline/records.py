"""Parse input files on the executors."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from normspark import tables
from normspark.formats.documents import read_records
from normspark.pipeline.frames import DOCUMENTS, Tally
from normspark.pipeline.inputs import InputFile, require_readable
from normspark.pipeline.location import Location

# A record's `kind` is one of these two, or else the reason why it is rejected.
DOCUMENT, DELETION = "document", "deletion"
_POSITION_BITS = 32


def parse(spark: SparkSession, files: Sequence[InputFile], first_rank: int = 0) -> DataFrame:
    """Every record of the files: the columns of a stored document, `spans` and `kind`."""
    for file in files:
        require_readable(file)
    known = spark.sparkContext.broadcast(
        {
            _path(file.location.uri): (rank, str(file.location), file.sidecars)
            for rank, file in enumerate(files, first_rank)
        }
    )

    def read_files(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        at = tables.RECORDS.get_field_index("position")
        for batch in batches:
            for uri, content in zip(batch["path"].to_pylist(), batch["content"], strict=True):
                rank, name, sidecars = known.value[_path(uri)]
                for records in read_records(name, BytesIO(content.as_py()), sidecars):
                    yield records.set_column(at, "position", pc.add(records[at], rank << _POSITION_BITS))

    contents = spark.read.format("binaryFile").load([file.location.literal for file in files])
    records = contents.select("path", "content").mapInArrow(read_files, from_arrow_schema(tables.RECORDS))
    return records.select(
        *tables.DOCUMENTS.names,
        F.col("position").alias("record_id"),
        F.xxhash64("text").alias("text_hash"),
        "spans",
        F.coalesce("rejected", F.when(F.col("deleted"), DELETION).otherwise(DOCUMENT)).alias("kind"),
    )


def _path(uri: str) -> str:
    """Hadoop reports `hdfs:///a` as `hdfs://namenode/a`, so only what follows the authority is compared."""
    scheme, _, rest = uri.partition(":")
    return f"{scheme}:/" + (rest[2:].partition("/")[2] if rest.startswith("//") else rest[1:])


def stage_records(records: DataFrame, folder: Location) -> int:
    """Write parsed records, a subfolder for each kind, and count them.

    The files of documents are laid out as a release's are, so those that lose no row are never written again.
    """
    tally = Tally(rows=F.count("*"))
    ordered = tally.over(records).sortWithinPartitions("kind", *DOCUMENTS.order)
    DOCUMENTS.writer(ordered).partitionBy("kind").parquet(folder.uri)
    return tally.values["rows"]
