"""The tables that a release derives from its mentions and models.

Every refresh writes them, so they are cheap: the rows of unchanged models and documents are carried over,
and other mentions are worked on file by file, with no shuffle.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from normspark import tables
from normspark.model import Model
from normspark.pipeline.frames import DOCUMENTS, Keys, Layout, Tally, parquet_files
from normspark.pipeline.location import Location
from normspark.pipeline.rewriting import buffers, file_contents
from normspark.release import derivations
from normspark.release.settings import DerivedSettings
from normspark.release.vocabulary import write_ancestors, write_concepts

_VOCABULARY_WRITERS = {"concepts": write_concepts, "ancestors": write_ancestors}
_BY_CONCEPT = Layout(tables.CONCEPT_DOCUMENTS, ("concept_id", "pmid", "doc_id"), 16_384, ("doc_id", "pmid"))
_PAIRS = Layout(tables.COOCCURRENCES, ("subject_id", "object_id", "pmid", "doc_id", "sentence_start"), 16_384)
_COUNTS = Layout(tables.COOCCURRENCE_COUNTS, ("subject_id", "object_id"), 16_384)


@dataclass(frozen=True)
class Increment:
    """All that differs from the earlier release: the `outdated` documents' mentions gave way to `files`."""

    files: Sequence[Location]
    outdated: Keys | None


def write_derived(
    spark: SparkSession,
    release: Location,
    models: Mapping[str, Model],
    settings: DerivedSettings,
    earlier: Location | None = None,
    increment: Increment | None = None,
) -> dict[str, int]:
    """Add the derived tables to a release whose documents and mentions are written, and count their rows.

    All of a document's mentions must be in one file. A model is read only if `earlier` lacks its tables.
    """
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

    files = file_contents(spark, increment.files if increment else [release / "mentions"])
    retracted = DOCUMENTS.read(spark, [release / "documents"]).where("retracted").select("doc_id")
    index = _on_each_file(files, derivations.CONCEPT_DOCUMENTS, {}, _BY_CONCEPT)
    pairs = _on_each_file(files, derivations.COOCCURRENCES, sides, _PAIRS).join(retracted, "doc_id", "anti")
    for name, layout, rows in (("concept_documents", _BY_CONCEPT, index), ("cooccurrences", _PAIRS, pairs)):
        if earlier and increment:
            _carry(spark, layout, earlier / name, increment.outdated, release / name)
        layout.write(layout.sort(rows), release / name)
    index_rows = _BY_CONCEPT.read(spark, [release / "concept_documents"]).count()
    return counts | {"concept_documents": index_rows} | _count_pairs(spark, release)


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


def _carry(
    spark: SparkSession, layout: Layout, source: Location, outdated: Keys | None, to: Location
) -> None:
    files = parquet_files(source)
    if outdated:
        layout.carry(spark, files, outdated, to)
    else:
        layout.copy(spark, files, to)


def _count_pairs(spark: SparkSession, release: Location) -> dict[str, int]:
    """In one task: the pairs of all PubMed are a few hundred megabytes, and DuckDB spills what it must."""

    def count(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for rows in derivations.run_on_files(
            derivations.COOCCURRENCE_COUNTS, "cooccurrences", buffers(batches), {}
        ):
            yield rows.select(_COUNTS.schema.names).cast(_COUNTS.schema)

    files = file_contents(spark, [release / "cooccurrences"]).coalesce(1)
    counts = files.mapInArrow(count, from_arrow_schema(_COUNTS.schema))
    written = Tally(cooccurrences=F.coalesce(F.sum("sentences"), F.lit(0)), cooccurrence_counts=F.count("*"))
    _COUNTS.write(written.over(_COUNTS.sort(counts)), release / "cooccurrence_counts")
    return written.values


def _on_each_file(files: DataFrame, sql: str, inputs: dict[str, pa.Table], result: Layout) -> DataFrame:
    """Spark would spend longer on turning a file's rows into Arrow than DuckDB takes over the whole query."""
    shared, schema = files.sparkSession.sparkContext.broadcast(inputs), result.schema

    def derive(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for content in buffers(batches):
            for rows in derivations.run_on_files(sql, "mentions", [content], shared.value):
                yield rows.cast(schema)

    return files.mapInArrow(derive, from_arrow_schema(schema))
