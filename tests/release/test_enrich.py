import json
import sqlite3
from contextlib import closing

import adbc_driver_postgresql.dbapi
import pyarrow.parquet as pq
import pytest

from normspark.release.enrich import LAYOUTS
from tests.handmade import PAPERS, rows_of

REVISED = {pmid: sentences for pmid, sentences in PAPERS.items() if pmid != 1} | {
    2: [PAPERS[2][0], "Its [Tnf|NCBIGene:21926] was not."],
    8: ["[E. coli|NCBITaxon:562] in [Brie|H:brie]."],
}


def run(address, *statements):
    """The rows of the last statement, through a connection apart from the product's."""
    if address.startswith("postgresql"):
        connection = adbc_driver_postgresql.dbapi.connect(address, autocommit=True)
    else:
        connection = sqlite3.connect(address, isolation_level=None)
    with closing(connection), closing(connection.cursor()) as cursor:
        for statement in statements:
            cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def assert_loaded(address, store):
    def comparable(value):
        value = json.loads(value) if isinstance(value, str) and value.startswith("[") else value
        return repr(int(value) if isinstance(value, bool) else value)

    for name, layout in LAYOUTS.items():
        table = pq.read_table(store / "current" / name, columns=layout.schema.names)
        expected = [row.values() for row in table.to_pylist()]
        found = run(address, f"SELECT * FROM normspark_{name}")
        expected, found = (sorted(list(map(comparable, row)) for row in rows) for rows in (expected, found))
        assert found == expected


@pytest.fixture
def postgres(postgres_server):
    run(postgres_server + "postgres", "DROP SCHEMA public CASCADE", "CREATE SCHEMA public")
    return postgres_server + "postgres"


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    return request.getfixturevalue("postgres") if request.param == "postgres" else str(tmp_path / "a b?.db")


def test_a_load_equals_the_release_and_later_ones_apply_only_the_difference(cli, publish, address, tmp_path):
    documents, mentions = rows_of(PAPERS)
    pieces = [{"start_offset": 0, "end_offset": 8}, {"start_offset": 9, "end_offset": 22}]
    store = publish(tmp_path / "store", "r1", documents, [*mentions, mentions[0] | {"fragments": pieces}])
    cli("enrich", "--store", store, address)
    assert_loaded(address, store)

    _, messages = cli("enrich", "--store", store, address)
    assert messages.count(": 0 written, 0 deleted") == len(LAYOUTS)

    publish(store, "r2", *rows_of(REVISED, retracted={3, 5}))
    _, messages = cli("enrich", "--store", store, address)
    assert_loaded(address, store)
    assert "normspark_documents: 3 written, 1 deleted, 4 unchanged" in messages
    assert "normspark_mentions: 3 written, 7 deleted, 14 unchanged" in messages
    assert "normspark_ancestors: 0 written, 0 deleted" in messages
    assert run(address, "SELECT DISTINCT release_id FROM normspark_loaded") == [("r2",)]

    cli("enrich", "--store", store, "--release", "r1", address)
    assert run(address, "SELECT count(*) FROM normspark_mentions WHERE pmid = 1") == [(6,)]


def test_a_second_load_leaves_every_byte_of_a_sqlite_file(cli, store, tmp_path):
    cli("enrich", "--store", store, f"sqlite:///{tmp_path}/x.db")
    before = (tmp_path / "x.db").read_bytes()
    cli("enrich", "--store", store, tmp_path / "x.db")
    assert (tmp_path / "x.db").read_bytes() == before


def test_a_table_that_someone_else_made_is_left_alone(cli, store, address):
    cli("enrich", "--store", store, address, "--table", "mentions")
    mine = "CREATE TABLE normspark_mentions (note TEXT)", "INSERT INTO normspark_mentions VALUES ('mine')"
    run(address, "DROP TABLE normspark_mentions", *mine)
    assert "normspark did not make" in cli("enrich", "--store", store, address, code=2)[1]
    cli("enrich", "--store", store, address, "--prefix", "other_")
    assert run(address, "SELECT * FROM normspark_mentions") == [("mine",)]


def test_rows_and_tables_that_someone_removed_come_back(cli, store, address):
    cli("enrich", "--store", store, address)
    run(address, "DELETE FROM normspark_mentions WHERE pmid = 2", "DROP TABLE normspark_concepts")
    cli("enrich", "--store", store, address)
    assert_loaded(address, store)


def test_a_failure_in_a_later_table_undoes_the_earlier_ones(cli, publish, address, tmp_path):
    store = publish(tmp_path / "store", "r1", *rows_of(PAPERS))
    cli("enrich", "--store", store, address)
    documents, mentions = rows_of(REVISED)
    publish(store, "r2", documents, [*mentions, mentions[0]])
    assert "nothing was changed" in cli("enrich", "--store", store, address, code=1)[1]
    publish(store, "r3", *rows_of(PAPERS))
    assert_loaded(address, store)


def test_a_curators_notes_on_a_revised_paper_survive(cli, publish, postgres, tmp_path):
    store = publish(tmp_path / "store", "r1", *rows_of(PAPERS))
    cli("enrich", "--store", store, postgres)
    notes = "CREATE TABLE notes (doc_id TEXT REFERENCES normspark_documents ON DELETE CASCADE)"
    run(postgres, notes, "INSERT INTO notes VALUES ('2')")
    publish(store, "r2", *rows_of(REVISED | {9: ["A NUL \0 here."]}))
    cli("enrich", "--store", store, postgres)
    assert run(postgres, "SELECT * FROM notes") == [("2",)]
    assert run(postgres, "SELECT text FROM normspark_documents WHERE pmid = 9") == [("A NUL \ufffd here.",)]


@pytest.mark.parametrize(
    ("template", "code"),
    [
        ("postgresql://curator:hunter2@{server}postgres", 1),
        ("postgresql://hunter2:hunter2@{server}postgres", 1),
        ("postgresql://curator@{server}postgres?password=hunter2", 1),
        ("postgresql://curator:x@hunter2@{server}postgres", 2),
        ("postgresql://curator:hunter2/x@{server}postgres", 2),
        ("postgresql://curator:hunter2%zz@{server}postgres", 2),
        ("postgresql://curator@{server}postgres?password=x&hunter2", 2),
        ("postgres:/curator:hunter2@{server}postgres", 2),
        ("dbname=postgres password=hunter2", 2),
    ],
)
def test_no_message_shows_a_password(cli, store, postgres_server, template, code):
    address = template.format(server=postgres_server.partition("@")[2])
    output, messages = cli("enrich", "--store", store, address, code=code)
    assert "error:" in messages
    assert "hunter2" not in output + messages


def test_wrong_arguments_are_named(cli, store, tmp_path):
    (tmp_path / "notes.txt").write_text("my notes " * 100)
    assert "not a database" in cli("enrich", "--store", store, tmp_path / "notes.txt", code=1)[1]
    assert (tmp_path / "notes.txt").read_text() == "my notes " * 100
    assert "--prefix" in cli("enrich", "--store", store, tmp_path / "x.db", "--prefix", "a b", code=2)[1]
    assert "choose from" in cli("enrich", "--store", store, tmp_path / "x.db", "--table", "genes", code=2)[1]
