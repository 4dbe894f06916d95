import csv
import io
import json

import pyarrow.parquet as pq
import pytest

from tests.handmade import PAPERS, rows_of


def test_sql_runs_on_views_in_every_format(cli, store, tmp_path):
    sql = "SELECT pmid, mesh, retracted, -0.5 AS x FROM documents WHERE pmid IN (4, 5) ORDER BY pmid DESC"
    rows = [
        {"pmid": pmid, "mesh": ["D002611", "D008892"], "retracted": pmid == 5, "x": -0.5} for pmid in (5, 4)
    ]
    assert json.loads(cli("query", "--store", store, sql, "--format", "json")[0]) == rows
    cli("query", "--store", store, sql, "--out", tmp_path / "x.parquet")
    assert pq.read_table(tmp_path / "x.parquet").to_pylist() == rows
    lines = list(csv.reader(io.StringIO(cli("query", "--store", store, sql, "--format", "csv")[0])))
    assert lines[:2] == [list(rows[0]), ["5", "[D002611, D008892]", "true", "-0.5"]]
    assert "D002611" in cli("query", "--store", store, sql)[0]


def test_csv_stays_text_in_a_spreadsheet(cli, store):
    sql = """SELECT text AS "=a", ' @x' AS b, '-' AS b, -1 AS c, 'a=b' AS d FROM documents WHERE pmid = 6"""
    header, row = csv.reader(io.StringIO(cli("query", "--store", store, sql, "--format", "csv")[0]))
    assert header[0] == "'=a"
    assert [row[0][:5], *row[1:]] == ["'=1+1", "' @x", "'-", "-1", "a=b"]


def test_an_empty_result_is_still_valid(cli, store):
    sql = "SELECT pmid FROM documents WHERE false"
    assert json.loads(cli("query", "--store", store, sql, "--format", "json")[0]) == []
    assert cli("query", "--store", store, sql, "--format", "csv")[0] == '"pmid"\n'


def test_a_table_says_when_it_is_cut_and_a_file_is_never_cut(cli, store):
    assert "first 100 rows" in cli("query", "--store", store, "FROM range(500)")[1]
    assert len(cli("query", "--store", store, "FROM range(500)", "--format", "csv")[0].split()) == 501


def test_rows_too_wide_for_a_table_are_printed_a_value_a_line(cli, store):
    output, _ = cli("query", "--store", store, "FROM mention_sentences WHERE pmid = 3")
    assert ["concept_id", "NCBITaxon:562"] in [line.split() for line in output.splitlines()]


def test_with_no_query_the_tables_are_listed(cli, store):
    output, _ = cli("query", "--store", store)
    assert "cooccurrence_sentences" in output and "ancestor_id" in output


def test_an_earlier_release_can_be_named(cli, publish, tmp_path):
    publish(tmp_path, "r1", *rows_of(PAPERS))
    publish(tmp_path, "r2", *rows_of({1: PAPERS[1]}))
    count = "query", "--store", tmp_path, "--format", "csv", "SELECT count(*) FROM documents"
    assert cli(*count)[0].split()[1] == "1"
    assert cli(*count, "--release", "r1")[0].split()[1] == "7"
    assert "it has r1, r2" in cli(*count, "--release", "r3", code=2)[1]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELEC 1", "syntax error"),
        ("SELECT gene FROM mentions", '"gene" not found'),
        ("SELECT text::INTEGER FROM mentions", "Could not convert"),
        ("FROM mentions WHERE concept_id IN (FROM under('cheese'))", "no concept has the id cheese"),
    ],
)
def test_a_failed_query_gives_its_cause_and_leaves_no_file(cli, store, tmp_path, sql, expected):
    assert expected in cli("query", "--store", store, sql, "--out", tmp_path / "x.csv", code=2)[1]
    assert not list(tmp_path.iterdir())


def test_a_users_file_is_not_overwritten_and_a_wrong_store_is_named(cli, store, tmp_path):
    (tmp_path / "x.csv").write_text("mine")
    assert "exists" in cli("query", "--store", store, "SELECT 1", "--out", tmp_path / "x.csv", code=2)[1]
    assert (tmp_path / "x.csv").read_text() == "mine"
    assert "holds no release" in cli("query", "--store", tmp_path, "SELECT 1", code=2)[1]
