"""The tables that a release derives from its mentions and models.

Every refresh writes them, so they are cheap: a model's tables are carried over as files, and mentions are
worked on file by file, with no shuffle.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, Observation, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from normspark import tables
from normspark.model import Model
from normspark.pipeline.hadoop import locate
from normspark.pipeline.location import Location
from normspark.release import derivations
from normspark.release.settings import DerivedSettings
from normspark.release.vocabulary import write_ancestors, write_concepts

_VOCABULARY_WRITERS = {"concepts": write_concepts, "ancestors": write_ancestors}
_PARQUET = {
    "parquet.block.row.count.limit": "16384",
    "parquet.enable.dictionary#doc_id": "false",  # these hardly repeat, and trying takes time
    "parquet.enable.dictionary#pmid": "false",
}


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
    release = locate(release_uri)
    for name in tables.RELEASE_TABLES.keys() - {"documents", "mentions"}:
        (release / name).delete()  # what an interrupted run left
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch:
        for fingerprint in models:
            _place_vocabulary(release, fingerprint, models, reuse_from, Path(scratch))
        local = {name: (release / name).to_local(Path(scratch)) for name in _VOCABULARY_WRITERS}
        counts = {name: pq.read_table(folder, columns=[]).num_rows for name, folder in local.items()}
        sides = {
            "subjects": _with_descendants(settings.subjects, local["ancestors"]),
            "objects": _with_descendants(settings.objects, local["ancestors"]),
        }

    by_concept = _on_each_file(spark, release, derivations.BY_CONCEPT, {}, tables.CONCEPT_DOCUMENTS)
    counts["concept_documents"] = _write(by_concept, release / "concept_documents")

    retracted = spark.read.schema("doc_id string, retracted boolean").parquet((release / "documents").literal)
    pairs = _on_each_file(spark, release, derivations.COOCCURRENCES, sides, tables.COOCCURRENCES)
    pairs = pairs.join(retracted.where("retracted"), "doc_id", "anti")
    pairs = pairs.sortWithinPartitions("subject_id", "object_id", "pmid", "doc_id", "sentence_start")
    counts["cooccurrences"] = _write(pairs, release / "cooccurrences")

    evidence = spark.read.schema(pairs.schema).parquet((release / "cooccurrences").literal)
    ranked = spark.sql(derivations.COOCCURRENCE_COUNTS, evidence=evidence)
    ranked = ranked.sortWithinPartitions("subject_id", "object_id")
    counts["cooccurrence_counts"] = _write(ranked, release / "cooccurrence_counts")
    return counts


def _place_vocabulary(
    release: Location, fingerprint: str, models: Mapping[str, Model], reuse_from: str | None, scratch: Path
) -> None:
    vocabulary = None
    for table, write in _VOCABULARY_WRITERS.items():
        name = f"{table}/{fingerprint}.parquet"
        if reuse_from and (earlier := locate(reuse_from) / name).exists():
            earlier.copy_file(release / name)
        else:
            vocabulary = vocabulary or models[fingerprint].vocabulary()
            write(vocabulary, fingerprint, scratch / table)
            (release / name).upload(scratch / table)


def _with_descendants(names: list[str], ancestors: Path) -> pa.Table:
    """The entity types and concept ids of a setting, and the ids under those."""
    under = pq.read_table(ancestors, columns=["concept_id"], filters=[("ancestor_id", "in", names)])
    return pa.table({"name": pa.chunked_array([names, *under["concept_id"].chunks], pa.string())})


def _on_each_file(
    spark: SparkSession, release: Location, sql: str, inputs: dict[str, pa.Table], schema: pa.Schema
) -> DataFrame:
    """Executors get each file of mentions whole, as bytes: Spark would spend longer on turning its rows into
    Arrow than DuckDB takes over the query, and could not know that a document never spans two files.
    """
    shared = spark.sparkContext.broadcast(inputs)

    def derive(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            for content in batch["content"]:
                for rows in derivations.run_on_file(sql, content.as_buffer(), shared.value):
                    yield rows.cast(schema)

    files = spark.read.format("binaryFile").load((release / "mentions").literal, pathGlobFilter="*.parquet")
    return files.select("content").mapInArrow(derive, from_arrow_schema(schema))


def _write(rows: DataFrame, folder: Location) -> int:
    written = Observation()
    rows = rows.select(tables.RELEASE_TABLES[folder.name].names).observe(written, F.count("*").alias("rows"))
    rows.write.options(**_PARQUET).parquet(folder.uri)
    return written.get["rows"]
