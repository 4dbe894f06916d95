"""Reading and writing the two large tables, in files that a later release can take over untouched."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import Column, DataFrame, DataFrameWriter, Observation, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from normspark import tables
from normspark.pipeline.location import Location
from normspark.pipeline.rewriting import are_local, copy_without

FILE_NAME = "_metadata.file_name"  # Spark's own hidden column
DOCUMENTS_PER_FILE = 50_000
MAX_BROADCAST_ROWS = 1_000_000  # more than this would pass through the driver


@dataclass(frozen=True)
class Keys:
    """A narrow table that picks rows out of a wide one."""

    frame: DataFrame
    count: int

    @property
    def are_few(self) -> bool:
        """If so, a join with them moves no wide row, and keeps the order and the files of the wide table."""
        return self.count <= MAX_BROADCAST_ROWS

    @property
    def joinable(self) -> DataFrame:
        return F.broadcast(self.frame) if self.are_few else self.frame


@dataclass(frozen=True)
class Layout:
    """Each file is sorted and has small row groups, so a look-up by PMID reads little of it."""

    schema: pa.Schema
    order: tuple[str, ...]
    rows_per_group: int
    distinct_columns: tuple[str, ...] = ()  # a dictionary of these would be built and thrown away

    def read(self, spark: SparkSession, sources: Sequence[Location]) -> DataFrame:
        """The rows of some files or folders."""
        return read_parquet(spark, sources, self.schema)

    def sort(self, rows: DataFrame) -> DataFrame:
        return rows.sortWithinPartitions(*self.order)

    def spread(self, rows: DataFrame, documents: int) -> DataFrame:
        """Shuffle into files by PMID range. The rows of one document stay in one file."""
        files = max(1, math.ceil(documents / DOCUMENTS_PER_FILE))
        return self.sort(rows.repartitionByRange(files, "pmid", "doc_id"))

    @property
    def _skippable(self) -> list[str]:
        """Statistics cost a comparison for each value, and skip nothing in a column that is in no order."""
        return [*self.order[:2], "year", "retracted"]

    def writer(self, rows: DataFrame) -> DataFrameWriter:
        options = {f"parquet.enable.dictionary#{name}": "false" for name in self.distinct_columns}
        options["parquet.block.row.count.limit"] = str(self.rows_per_group)
        options |= {"parquet.column.statistics.enabled": "false", "parquet.size.statistics.enabled": "false"}
        options |= {f"parquet.column.statistics.enabled#{name}": "true" for name in self._skippable}
        return rows.write.mode("append").options(**options)

    def write(self, rows: DataFrame, folder: Location) -> None:
        """Add a file to the folder for each partition."""
        self.writer(rows.select(self.schema.names)).parquet(folder.uri)

    def carry(
        self,
        spark: SparkSession,
        files: Sequence[Location],
        drop: Keys,
        to: Location,
        dirty: Collection[str] | None = None,
    ) -> None:
        """Bring files into a folder, less the rows that `drop` names. Only `dirty` ones, if known, hold any.

        On a disk, the other files become hard links. Elsewhere, a copy would pass through the driver,
        so the executors write them again.
        """
        rewritten = []
        for file in files:
            if dirty is not None and file.name not in dirty and are_local(file, to):
                file.copy_file(to / file.name)
            else:
                rewritten.append(file)
        if rewritten and drop.are_few:
            repeated = [
                field.name
                for field in self.schema
                if field.type == pa.string() and field.name not in self.distinct_columns
            ]
            options = {"compression": "zstd", "use_dictionary": repeated, "write_statistics": self._skippable}
            copy_without(spark, rewritten, drop.frame.toArrow(), options, to)
        elif rewritten:
            rows = self.read(spark, rewritten).join(drop.frame, drop.frame.columns, "anti")
            self.write(self.spread(rows, len(rewritten) * DOCUMENTS_PER_FILE), to)

    def copy(self, spark: SparkSession, files: Sequence[Location], to: Location) -> None:
        self.carry(spark, files, Keys(self.read(spark, []).select("doc_id"), 0), to, dirty=())

    def ensure_readable(self, folder: Location) -> None:
        """A table with no rows still needs a file, or readers find no schema."""
        if not parquet_files(folder):
            content = pa.BufferOutputStream()
            pq.write_table(self.schema.empty_table(), content, compression="zstd")
            (folder / "empty.parquet").write_bytes(content.getvalue().to_pybytes())


_DISTINCT = ("doc_id", "pmid", "text", "doi", "pmcid", "record_id", "text_hash")
DOCUMENTS = Layout(tables.STORED_DOCUMENTS, ("pmid", "doc_id"), 2_000, _DISTINCT)
MENTIONS = Layout(tables.MENTIONS, ("pmid", "doc_id", "start_offset", "end_offset"), 32_768)


def read_parquet(spark: SparkSession, sources: Sequence[Location], schema: pa.Schema) -> DataFrame:
    """Giving the schema saves the Spark job that would infer it."""
    return spark.read.schema(from_arrow_schema(schema)).parquet(*(source.literal for source in sources))


def parquet_files(folder: Location) -> list[Location]:
    return [folder / name for name in folder.names() if name.endswith(".parquet")]


@contextmanager
def whole_files(spark: SparkSession) -> Iterator[None]:
    """Give each file a task of its own, so that it is neither split nor joined to another."""
    keys = "spark.sql.files.maxPartitionBytes", "spark.sql.files.openCostInBytes"
    before = {key: str(spark.conf.get(key)) for key in keys}
    for key in keys:
        spark.conf.set(key, "1t")
    try:
        yield
    finally:
        for key, value in before.items():
            spark.conf.set(key, value)


class Tally:
    """Aggregates that are taken while rows pass on their way to a file, which saves a second job."""

    def __init__(self, **aggregates: Column) -> None:
        self.aggregates = [aggregate.alias(name) for name, aggregate in aggregates.items()]
        self.observation = Observation()

    def over(self, rows: DataFrame) -> DataFrame:
        return rows.observe(self.observation, *self.aggregates)

    @property
    def values(self) -> dict[str, Any]:
        return dict(self.observation.get)
