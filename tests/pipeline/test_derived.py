import math

import pyarrow.parquet as pq
import pytest

from normspark import tables
from normspark.pipeline.derived import write_derived
from normspark.pipeline.hadoop import locate
from normspark.release.settings import DerivedSettings
from tests.handmade import MODEL, PAPERS, Listed, mention, rows_of, write_annotated


def read(release, table, *columns):
    rows = pq.read_table(release / table).to_pylist()
    return sorted(tuple(row[name] for name in columns) for row in rows)


@pytest.fixture(scope="module")
def derived(spark, tmp_path_factory):
    documents, mentions = rows_of(PAPERS | {8: ["[E. coli milk|H:milk]."]})
    mentions.append(mention(8, documents[-1]["text"], 0, 7, "NCBITaxon:562", (0, 13)))
    release = write_annotated(tmp_path_factory.mktemp("derived") / "a [b] c", documents, mentions)
    return release, write_derived(spark, locate(release), {MODEL: Listed()}, DerivedSettings())


def test_tables_have_their_schemas_and_are_counted(derived):
    release, counts = derived
    assert set(counts) == set(tables.RELEASE_TABLES) - {"documents", "mentions"}
    for name, count in counts.items():
        table = pq.read_table(release / name)
        assert table.schema.names == tables.RELEASE_TABLES[name].names
        assert table.schema.types == tables.RELEASE_TABLES[name].types
        assert len(table) == count > 0


def test_microbes_pair_with_habitats_once_a_sentence_but_not_when_nested_or_retracted(derived):
    assert read(derived[0], "cooccurrences", "pmid", "sentence_start", "subject_id", "object_id") == [
        (1, 0, "NCBITaxon:1639", "H:brie"),
        (1, 32, "NCBITaxon:1639", "H:brie"),
        (2, 0, "NCBITaxon:562", "H:cheese"),
        (2, 0, "NCBITaxon:562", "H:milk"),
        (3, 0, "NCBITaxon:562", "H:milk"),
    ]


def test_pairs_are_counted_by_document(derived):
    counts = "sentences", "documents", "subject_documents", "object_documents", "total_documents"
    assert read(derived[0], "cooccurrence_counts", "object_id", *counts, "npmi") == [
        ("H:brie", 2, 1, 1, 1, 3, 1.0),
        ("H:cheese", 1, 1, 2, 1, 3, round(math.log(1.5) / math.log(3), 4)),
        ("H:milk", 2, 2, 2, 2, 3, 1.0),
    ]


def test_each_file_of_concept_documents_is_in_order_of_concept(derived):
    rows = read(derived[0], "concept_documents", "concept_id", "pmid", "mentions")
    assert [row[1:] for row in rows if row[0] == "H:brie"] == [(1, 3), (5, 1)]
    assert all(concept_id for concept_id, _, _ in rows)
    for file in (derived[0] / "concept_documents").glob("*.parquet"):
        ids = pq.read_table(file)["concept_id"].to_pylist()
        assert ids == sorted(ids)


def test_a_later_release_reuses_what_is_unchanged_and_follows_its_own_settings(spark, derived, tmp_path):
    release = write_annotated(tmp_path, *rows_of(PAPERS))
    settings = DerivedSettings(subjects=["gene"], objects=["H:food"])
    counts = write_derived(spark, locate(release), {MODEL: None}, settings, locate(derived[0]))
    linked = {row for row in read(release, "mentions", "pmid", "text", "concept_id") if row[2]}
    expected = sorted({(pmid, concept_id) for pmid, _, concept_id in linked})
    assert read(release, "concept_documents", "pmid", "concept_id") == expected
    assert counts["concept_documents"] == len(expected)
    assert read(release, "ancestors", "concept_id") == read(derived[0], "ancestors", "concept_id")
    assert read(release, "cooccurrences", "subject_label", "object_label") == [
        ("Tnf", "milk"),
        ("Trp53", "milk"),
    ]


def test_no_mentions_give_empty_tables_that_can_be_read(spark, tmp_path):
    release = write_annotated(tmp_path, *rows_of({7: PAPERS[7]}))
    counts = write_derived(spark, locate(release), {MODEL: Listed()}, DerivedSettings())
    for name in ("concept_documents", "cooccurrences", "cooccurrence_counts"):
        assert counts[name] == 0
        assert pq.read_table(release / name).schema.names == tables.RELEASE_TABLES[name].names
