"""Parquet files handled whole, by Arrow on the executors. Spark's row by row takes several times as long."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession

from normspark.pipeline.location import LocalLocation, Location

_MAGIC = "PAR1"  # the last bytes of every Parquet file
_TASKS_PER_CORE = 4

Rewrite = Callable[[pa.Buffer], pa.Buffer]


def file_contents(spark: SparkSession, sources: Sequence[Location]) -> DataFrame:
    """A row for each of some Parquet files, or of those in some folders, with its bytes as `content`."""
    paths = [source.literal for source in sources]
    return spark.read.format("binaryFile").load(paths, pathGlobFilter="*.parquet").select("content")


def buffers(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Buffer]:
    """The bytes of each file, from the batches of `file_contents`."""
    return (content.as_buffer() for batch in batches for content in batch["content"])


def copy_without(
    spark: SparkSession,
    files: Sequence[Location],
    unwanted: pa.Table,
    options: Mapping[str, Any],
    to: Location,
) -> None:
    """Copy files into a folder, less the rows that match `unwanted`, which has one column of theirs."""
    shared = spark.sparkContext.broadcast(unwanted)

    def rewrite(content: pa.Buffer) -> pa.Buffer:
        return _without(content, shared.value, options)

    (_copy_on_disk if are_local(*files, to) else _copy_through_jvm)(spark, files, rewrite, to)


def are_local(*locations: Location) -> bool:
    return all(isinstance(location, LocalLocation) for location in locations)


def _copy_on_disk(spark: SparkSession, files: Sequence[Location], rewrite: Rewrite, to: Location) -> None:
    """Executors that can use a local path can open it themselves. A file that loses no row becomes a link."""

    def copy(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            for file in map(files.__getitem__, batch["id"].to_pylist()):
                content, target = pa.memory_map(str(file)).read_buffer(), to / file.name
                target.delete()  # what a failed attempt left
                if (kept := rewrite(content)) is content:
                    file.copy_file(target)
                else:
                    Path(str(target)).write_bytes(memoryview(kept))
            yield batch

    to.make_folder()
    tasks = min(len(files), _TASKS_PER_CORE * spark.sparkContext.defaultParallelism)
    spark.range(len(files), numPartitions=tasks).mapInArrow(copy, "id long").collect()


def _copy_through_jvm(spark: SparkSession, files: Sequence[Location], rewrite: Rewrite, to: Location) -> None:
    def copy(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for kept in map(rewrite, buffers(batches)):
            ends = pa.array([0, len(kept) - len(_MAGIC)], pa.int32()).buffers()[1]
            yield pa.record_batch({"value": pa.StringArray.from_buffers(1, ends, kept)})

    # Spark has no writer of bytes. Its text writer copies a value as it is, then a separator of our choice.
    aside, copies = to / "_rewritten", file_contents(spark, files).mapInArrow(copy, "value string")
    copies.write.options(lineSep=_MAGIC, maxRecordsPerFile=1).text(aside.uri, compression="none")
    for entry in aside.entries():
        if entry.size:
            entry.location.rename(to / f"{entry.location.name.removesuffix('.txt')}.parquet")
    aside.delete()


def _without(content: pa.Buffer, unwanted: pa.Table, options: Mapping[str, Any]) -> pa.Buffer:
    """Row groups and their order stay as they are."""
    source = pq.ParquetFile(pa.BufferReader(content), read_dictionary=options["use_dictionary"])
    keys = source.read(unwanted.column_names, use_threads=False)[0]
    kept = pc.invert(pc.is_in(keys, unwanted[0]))
    if pc.all(kept, min_count=0).as_py():
        return content
    sink, first = pa.BufferOutputStream(), 0
    with pq.ParquetWriter(
        sink, source.schema_arrow.remove_metadata(), store_schema=False, **options
    ) as writer:
        for group in range(source.num_row_groups):
            rows = source.read_row_group(group, use_threads=False)
            if remaining := rows.filter(kept[first : first + len(rows)]):
                writer.write(remaining)
            first += len(rows)
    return sink.getvalue()
