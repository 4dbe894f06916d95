import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from normspark import tables
from normspark.pipeline.checks import CheckError, check_mentions, check_tables
from normspark.pipeline.hadoop import locate
from normspark.pipeline.manifest import Counts

DOCUMENTS = pa.record_batch({"doc_id": ["1"], "text": ["𝛂 cheese"]})
CHEESE = {"doc_id": "1", "start_offset": 2, "end_offset": 8, "text": "cheese"}


@pytest.mark.parametrize(
    ("mentions", "finding"), [([CHEESE | {"start_offset": 3}], "is not the text"), ([CHEESE] * 2, "two rows")]
)
def test_wrong_mentions_are_caught(mentions, finding):
    check_mentions(DOCUMENTS, pa.Table.from_pylist([CHEESE], tables.MENTIONS))
    with pytest.raises(CheckError, match=finding):
        check_mentions(DOCUMENTS, pa.Table.from_pylist(mentions, tables.MENTIONS))


@pytest.mark.parametrize(
    ("ids", "mention_files", "records", "finding"),
    [
        ("12", 1, 3, "do not add up"),
        ("11", 1, 2, "appears twice"),
        ("23", 1, 2, "no text"),
        ("12", 2, 2, "in two files"),
        ("1", 1, 2, "where 2 records were kept"),
    ],
)
def test_wrong_tables_are_caught(spark, tmp_path, ids, mention_files, records, finding):
    pq.write_to_dataset(pa.table({"doc_id": list(ids)}), tmp_path / "documents")
    for _ in range(mention_files):
        pq.write_to_dataset(pa.Table.from_pylist([CHEESE], tables.MENTIONS), tmp_path / "mentions")
    with pytest.raises(CheckError, match=finding):
        check_tables(spark, locate(tmp_path), Counts(records=records, kept=2))
