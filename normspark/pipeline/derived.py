"""The tables that a release derives from its mentions and models.

Every refresh writes them, so they are cheap: what has not changed is carried over as files, and mentions are
worked on file by file, with no shuffle.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from normspark import tables
from normspark.model import Model
from normspark.pipeline.frames import DOCUMENTS, Layout, Tally, parquet_files, whole_files
from normspark.pipeline.hadoop import locate
from normspark.pipeline.location import LocalLocation, Location
from normspark.release import derivations
from normspark.release.settings import DerivedSettings
from normspark.release.vocabulary import write_ancestors, write_concepts

_VOCABULARY_WRITERS = {"concepts": write_concepts, "ancestors": write_ancestors}
_BY_CONCEPT = Layout(tables.CONCEPT_DOCUMENTS, ("concept_id",), 16_384, ("doc_id", "pmid"))
_PAIRS = Layout(tables.COOCCURRENCES, ("subject_id", "object_id", "pmid", "doc_id", "sentence_start"), 16_384)
_COUNTS = Layout(tables.COOCCURRENCE_COUNTS, ("subject_id", "object_id"), 16_384)


def write_derived(
    spark: SparkSession,
    release_uri: str,
    models: Mapping[str, Model],
    settings: DerivedSettings,
    reuse_from: str | None = None,
) -> dict[str, int]:
    """Add the derived tables to a release whose documents and mentions are written, and count their rows.

    All of a document's mentions must be in one file. A model is read only if `reuse_from` lacks its tables.
    """
    release, earlier = locate(release_uri), locate(reuse_from) if reuse_from else None
    for name in tables.RELEASE_TABLES.keys() - {"documents", "mentions"}:
        (release / name).delete()  # what an interrupted run left
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch:
        for fingerprint in models:
            _place_vocabulary(release, fingerprint, models, earlier, Path(scratch))
        local = {name: (release / name).to_local(Path(scratch)) for name in _VOCABULARY_WRITERS}
        counts = {name: pq.read_table(folder, columns=[]).num_rows for name, folder in local.items()}
        sides = {
            "subjects": _with_descendants(settings.subjects, local["ancestors"]),
            "objects": _with_descendants(settings.objects, local["ancestors"]),
        }
    counts["concept_documents"] = _index_by_concept(spark, release, earlier)
    return counts | _find_cooccurrences(spark, release, sides)


def _place_vocabulary(
    release: Location, fingerprint: str, models: Mapping[str, Model], earlier: Location | None, scratch: Path
) -> None:
    vocabulary = None
    for table, write in _VOCABULARY_WRITERS.items():
        name = f"{table}/{fingerprint}.parquet"
        if earlier and (earlier / name).exists():
            (earlier / name).copy_file(release / name)
        else:
            vocabulary = vocabulary or models[fingerprint].vocabulary()
            write(vocabulary, fingerprint, scratch / table)
            (release / name).upload(scratch / table)


def _with_descendants(names: list[str], ancestors: Path) -> pa.Table:
    """The entity types and concept ids of a setting, and the ids under those."""
    under = pq.read_table(ancestors, columns=["concept_id"], filters=[("ancestor_id", "in", names)])
    return pa.table({"name": pa.chunked_array([names, *under["concept_id"].chunks], pa.string())})


def _index_by_concept(spark: SparkSession, release: Location, earlier: Location | None) -> int:
    """Each file is named like the mentions that it indexes, which keep their name until they change."""
    folder, due, rows = release / "concept_documents", [], 0
    for file in parquet_files(release / "mentions"):
        made = earlier and earlier / folder.name / file.name
        # Off the local disk, a copy would pass through the driver.
        if isinstance(made, LocalLocation) and made.exists():
            made.copy_file(folder / file.name)
            rows += pq.read_metadata(made.path).num_rows
        else:
            due.append(file)
    return rows + (_index_files(spark, due, folder) if due else 0)


def _index_files(spark: SparkSession, due: Sequence[Location], folder: Location) -> int:
    tasks = Tally(files=F.collect_set(F.struct("task", "path")))
    with whole_files(spark):
        files = tasks.over(_as_bytes(spark, due).withColumn("task", F.spark_partition_id()))
        index = _on_each_file(files, derivations.BY_CONCEPT, {}, _BY_CONCEPT)
        rows = _write(_BY_CONCEPT, index, folder / "_new")
    sources = defaultdict(list)
    for task, path in tasks.values["files"]:
        sources[task].append(path.rpartition("/")[2])
    for file in parquet_files(folder / "_new"):
        read = sources[int(file.name.split("-")[1])]  # Spark's names are part-TASK-...
        # A cluster that caps its tasks gives some of them several files; their index is never reused.
        file.rename(folder / (read[0] if len(read) == 1 else file.name))
    (folder / "_new").delete()
    return rows


def _find_cooccurrences(spark: SparkSession, release: Location, sides: dict[str, pa.Table]) -> dict[str, int]:
    files = _as_bytes(spark, [release / "mentions"])
    retracted = DOCUMENTS.read(spark, [release / "documents"]).where("retracted").select("doc_id")
    pairs = _on_each_file(files, derivations.COOCCURRENCES, sides, _PAIRS).join(retracted, "doc_id", "anti")
    found = _write(_PAIRS, _PAIRS.sort(pairs), release / "cooccurrences")
    counts = spark.sql(
        derivations.COOCCURRENCE_COUNTS, evidence=_PAIRS.read(spark, [release / "cooccurrences"])
    )
    distinct = _write(_COUNTS, _COUNTS.sort(counts), release / "cooccurrence_counts")
    return {"cooccurrences": found, "cooccurrence_counts": distinct}


def _as_bytes(spark: SparkSession, sources: Sequence[Location]) -> DataFrame:
    """Spark would spend longer on turning a file's rows into Arrow than DuckDB takes over the whole query."""
    return spark.read.format("binaryFile").load(
        [source.literal for source in sources], pathGlobFilter="*.parquet"
    )


def _on_each_file(files: DataFrame, sql: str, inputs: dict[str, pa.Table], result: Layout) -> DataFrame:
    shared, schema = files.sparkSession.sparkContext.broadcast(inputs), result.schema

    def derive(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            for content in batch["content"]:
                for rows in derivations.run_on_file(sql, content.as_buffer(), shared.value):
                    yield rows.cast(schema)

    return files.select("content").mapInArrow(derive, from_arrow_schema(schema))


def _write(layout: Layout, rows: DataFrame, folder: Location) -> int:
    written = Tally(rows=F.count("*"))
    layout.write(written.over(rows), folder)
    return written.values["rows"]
