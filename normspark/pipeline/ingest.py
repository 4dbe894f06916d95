"""`ingest` and `annotate`: any input files to plain tables, with no store."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from normspark.errors import InputError
from normspark.pipeline.annotation import find_mentions
from normspark.pipeline.frames import DOCUMENTS, MENTIONS, Tally, parquet_files
from normspark.pipeline.inputs import InputFile, find_inputs
from normspark.pipeline.ledger import Staged, apply_records
from normspark.pipeline.location import Location
from normspark.pipeline.manifest import MANIFEST
from normspark.pipeline.outputs import CONTENTS, built_aside
from normspark.pipeline.records import parse, stage_records
from normspark.pipeline.session import Engine, tracked
from normspark.pipeline.shipping import ModelFolders, ship
from normspark.pipeline.store import MARKER, Store
from normspark.progress import say_counts


def documents_table(location: Location) -> Location | None:
    """The documents in a store, a release, or the output of `ingest` or `annotate`; None for other input."""
    if (location / MARKER).exists() and (current := Store(location).current()):
        location = Store(location).releases / current.id
    for table in (location / "documents", location):
        ours = (table / CONTENTS).exists() or (table.parent / MANIFEST).exists()
        if table.name == "documents" and ours and table.exists():
            return table
    return None


def ingest(engine: Engine, inputs: Sequence[Location], out: Location) -> None:
    files = find_inputs(inputs)
    if (out / "mentions").exists():
        raise InputError(f"{out}: holds mentions, which new documents would not match; choose another output")
    with built_aside(out / "documents") as scratch:
        _ingest(engine.spark, files, scratch)


def annotate(
    engine: Engine, inputs: Sequence[Location], models: Sequence[Location], out: Location, given_spans: bool
) -> None:
    table = None if inputs[1:] or given_spans else documents_table(inputs[0])
    files = [] if table else find_inputs(inputs)
    with tempfile.TemporaryDirectory(prefix="normspark-") as local:
        folders = ModelFolders(models, Path(local))
        with built_aside(out / "documents", out / "mentions") as scratch:
            spark = engine.spark
            if table:
                DOCUMENTS.copy(spark, parquet_files(table), scratch / "documents")
            else:
                _ingest(spark, files, scratch)
            documents = DOCUMENTS.read(spark, [scratch / "documents"])
            if given_spans:
                documents = _with_spans(documents, files)
            types = {name for use in folders.uses for name in use.entity_types}
            tally = Tally(**{name: F.count_if(F.col("entity_type") == name) for name in sorted(types)})
            with tracked(spark, "Annotating"):
                mentions = find_mentions(documents, ship(spark, folders), {}, given_spans)
                MENTIONS.write(tally.over(mentions), scratch / "mentions")
            MENTIONS.ensure_readable(scratch / "mentions")
    say_counts("Mentions", tally.values)


def _ingest(spark: SparkSession, files: Sequence[InputFile], scratch: Location) -> None:
    with tracked(spark, f"Reading {len(files):,} input file(s)"):
        rows = stage_records(parse(spark, files).drop("spans"), scratch / "records")
    with tracked(spark, "Applying versions and deletes"):
        counts = apply_records(spark, Staged(scratch / "records", rows), None, scratch, scratch / "ledger")
    say_counts("Documents", counts.flat())


def _with_spans(documents: DataFrame, files: Sequence[InputFile]) -> DataFrame:
    """Annotated corpora are small, so they are parsed again, and the stored documents never hold spans."""
    spans = parse(documents.sparkSession, files).select("record_id", "spans").where(F.size("spans") > 0)
    if spans.isEmpty():
        raise InputError("--given-spans: the input marks no spans; give PubTator, BioC or standoff files")
    return documents.join(spans, "record_id")
