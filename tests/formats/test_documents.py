import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.errors import InputError
from normspark.formats.annotated import Document
from normspark.formats.documents import held_out_ids, read_documents
from normspark.tables import MAX_DOCUMENT_LENGTH

ROWS = [
    {"id": 1, "title": "Café, 大腸菌", "abstract": 'It said "no"; twice.'},
    {"id": 2, "title": None, "abstract": "Two\nlines"},
]
EXPECTED = [Document("1", 'Café, 大腸菌 It said "no"; twice.', 9), Document("2", "Two\nlines")]
CSV = 'id,title,abstract\n1,"Café, 大腸菌","It said ""no""; twice."\n2,,"Two\nlines"\n'


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), stream := io.BytesIO())
    return stream.getvalue()


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


SAME_DOCUMENTS = {
    "clean.csv": CSV,
    "clean.csv.gz": CSV,
    "windows.CSV": "\ufeff" + CSV.replace("\n", "\r\n"),
    "excel.csv": "sep=;\nMy papers;;;\n;;;\n;PMID; Title ;ABSTRACT\n;1;Café, 大腸菌;"
    '"It said ""no""; twice."\n;;;\n\n;2;;"Two\nlines"\n',
    "tabs.txt": 'Text\tID\tyear\ttitle\nIt said "no"; twice.\t1\t2020\tCafé, 大腸菌\n"Two\nlines"\t2\t\t\n',
    "rows.jsonl": json_lines(ROWS),
    "rows.jsonl.gz": "\ufeff\r\n" + json_lines(ROWS).replace("\n", "\r\n\r\n"),
    "array.json": json.dumps(ROWS, indent=1),
    "pandas.json": json.dumps([ROWS[0] | {"id": 1.0}, ROWS[1] | {"title": float("nan")}]),
    "rows.parquet": parquet(ROWS),
    "part-0.gz": parquet(ROWS),
}


@pytest.mark.parametrize("name", SAME_DOCUMENTS)
def test_every_way_of_saving_a_table_gives_the_same_documents(save, name):
    assert list(read_documents([save(name, SAME_DOCUMENTS[name])])) == EXPECTED


FAULTS = [
    ("a.csv", "", "the file is empty"),
    ("a.csv", "id,title\n", "holds no documents"),
    ("a.jsonl", "\n", "holds no documents"),
    ("a.csv", "key,body\n1,x\n", "no header row names the columns"),
    ("a.csv", "id,text\n1,x\n1,y\n", "two documents have the id '1'"),
    ("a.csv", "id,text\n1,x\n,y\n", "line 3: the id is empty"),
    ("a.csv", "id,text\n1,two\nlines\n", "line 3: one cell"),
    ("a.csv", "id,text\n1,x, y\n", "line 2: 3 cells"),
    ("a.csv", 'id,text\n1,"x\n2,y\n', "line 2: a quotation mark"),
    ("a.csv", "id,text\n1,café\n".encode("cp1252"), "not UTF-8"),
    ("a.csv", "id,text\n1,x\n".encode("utf-16"), "UTF-16"),
    ("a.jsonl", '{"id": 1, "text": "x"}\n{"id": 2, "te', "line 2, column .*not valid JSON"),
    ("a.jsonl", '{"id": 1, "body": "x"}', "has id, body; documents need"),
    ("a.jsonl", '{"id": 1, "text": ["x"]}', "`text` holds a list"),
    ("a.json", "[" * 100_000 + "]", "nested too deep"),
    ("a.json", '{"documents": [{"id": 1}]}', "not valid BioC"),
    ("a.parquet", parquet(ROWS)[:-20], "damaged Parquet"),
    ("a.parquet", parquet([{"key": 1}]), "has key; documents need"),
    ("a.xlsx", b"PK\x03\x04\x00", "binary"),
    ("a.obo", "format-version: 1.2\n", "not a kind of file that holds documents"),
    ("a.xml", "<html><p>Not found</p></html>", "root <html>"),
    ("a.xml", "<all><PubmedArticleSet><PubmedArticle/></PubmedArticleSet></all>", "root <all>"),
    ("a.txt", "PMID- 1\nTI  - A title\n", "MEDLINE"),
]


@pytest.mark.parametrize(("name", "content", "message"), FAULTS, ids=[fault[2] for fault in FAULTS])
def test_a_wrong_file_is_named_with_the_cause(save, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        list(read_documents([save(name, content)]))


@pytest.mark.parametrize(
    "text", ["[A translated title].", "<i>recA</i> is a gene.", "PAR1 is a gene.", "{x}"]
)
def test_plain_text_is_one_document_however_it_starts(save, text):
    assert list(read_documents([save("my notes.txt.gz", text)])) == [Document("my notes", text)]


def test_an_exact_repeat_counts_once(save):
    assert len(list(read_documents([save("a.csv", "id,text\n1,x\n1,x\n")]))) == 1


def test_finds_files_in_folders_and_globs_but_not_their_notes(save):
    folder = save(
        "b.txt", "B", {"a.txt": "A", "README.md": "x", "LICENSE": "x", ".hidden": "x", "_SUCCESS": ""}
    ).parent
    assert [document.id for document in read_documents([folder, folder / "a.txt"])] == ["a", "b"]
    assert [document.id for document in read_documents([folder / "b*"])] == ["b"]
    with pytest.raises(InputError, match="no such file"):
        list(read_documents([folder / "c*"]))


def test_ingest_rejects_an_overlong_document_and_keeps_the_rest(save, records):
    rows = [{"id": "long", "text": "x" * (MAX_DOCUMENT_LENGTH + 1)}, {"id": "half", "text": "a\ud83d b"}]
    found = records(save("a.jsonl", json_lines(rows)))
    assert [(row["doc_id"], row["pmid"], row["text"], row["rejected"]) for row in found] == [
        ("long", None, "", "too_long"),
        ("half", None, "a\ufffd b", None),
    ]


def test_a_line_past_the_limit_is_refused(save, records, monkeypatch):
    monkeypatch.setattr("normspark.formats.files.MAX_RECORD_BYTES", 1000)
    with pytest.raises(InputError, match=r"line 2: .*over the limit"):
        records(save("a.csv.gz", "id,text\n1," + "x" * 2000))


def test_held_out_ids_include_the_pmids_inside_corpus_ids(save):
    path = save("a.csv", "id,text\nBB-norm+ner-F-123-001,x\nBB-cat-45,x\nnote-6,x\n")
    assert held_out_ids([path]) == {"BB-norm+ner-F-123-001", "123", "BB-cat-45", "45", "note-6"}


@given(st.lists(st.text().map(str.strip), min_size=1, max_size=4), st.sampled_from([json_lines, parquet]))
def test_any_text_reaches_ingest_unchanged(save, records, texts, write):
    path = save(
        "rows", write([{"id": at, "title": text, "abstract": "end"} for at, text in enumerate(texts)])
    )
    assert [row["text"][: row["title_length"]] for row in records(path)] == texts


STARTS = ["", "id,text\n", "1|t|a b\n1\t", '{"id":', "<collection><document>", "<PubmedArticleSet>", "PAR1"]
PARTS = st.sampled_from([*'\t\n\r\0 ,;"|{}[]<>1-', "</", "id", "document>", "</collection>", "é"]).map(
    str.encode
)


@given(
    st.sampled_from(STARTS), st.lists(PARTS | st.binary(max_size=2)), st.sampled_from(["a.txt", "a.csv", "a"])
)
def test_any_bytes_give_records_or_a_message(save, records, start, parts, name):
    path = save(name, start.encode() + b"".join(parts))
    try:
        assert all(row["doc_id"] or row["rejected"] for row in records(path))
    except InputError as error:
        assert str(path) in str(error)
