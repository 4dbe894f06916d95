"""The result of a query as CSV, JSON or Parquet, written as it arrives."""

from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation

from normspark.formats.spreadsheet import FORMULA
from normspark.release.engine import BATCH_ROWS


def write_csv(result: DuckDBPyRelation, stream: BinaryIO) -> None:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    cells = [
        f"regexp_replace(#{at}::VARCHAR, '{FORMULA}', '''\\1')" if _is_text(kind) else f"#{at}"
        for at, kind in enumerate(result.limit(0).to_arrow_table().schema.types, start=1)
    ]
    names = pc.replace_substring_regex(pa.array(result.columns), FORMULA, r"'\1").to_pylist()
    batches = result.select(", ".join(cells)).to_arrow_reader(BATCH_ROWS)
    with pyarrow.csv.CSVWriter(stream, pa.schema(zip(names, batches.schema.types, strict=True))) as writer:
        for batch in batches:
            writer.write(batch.rename_columns(names))


def write_json(result: DuckDBPyRelation, stream: BinaryIO) -> None:
    """An array of objects, one a line."""
    stream.write(b"[")
    separator = "\n"
    for batch in result.set_alias("_row").select("to_json(_row)::VARCHAR").to_arrow_reader(BATCH_ROWS):
        stream.write((separator + ",\n".join(batch[0].to_pylist())).encode())
        separator = ",\n"
    stream.write(b"\n]\n")


def write_parquet(result: DuckDBPyRelation, stream: BinaryIO) -> None:
    batches = result.to_arrow_reader(BATCH_ROWS)
    with pq.ParquetWriter(stream, batches.schema, compression="zstd") as writer:
        for batch in batches:
            writer.write(batch)


WRITERS = {"csv": write_csv, "json": write_json, "parquet": write_parquet}


def _is_text(kind: pa.DataType) -> bool:
    return not (pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind))
