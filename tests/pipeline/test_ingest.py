import json
import shutil

import duckdb
import pytest

from normspark import load, tables
from tests.pipeline.nlm import TEXTS, Article, rows, write_file

pytestmark = pytest.mark.usefixtures("spark")


def write_lines(path, *documents):
    path.write_text("".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in documents))
    return path


def test_every_record_is_accounted_for(normspark, models, tmp_path):
    folder, out = tmp_path / "my files [x]", tmp_path / "out {1}"
    write_file(folder, 1, [Article(1), Article(2), Article(3), Article(3, TEXTS[1], 2)])
    write_file(folder, 2, [Article(1, TEXTS[2])], deletes=[(2, 1), (3, 2)])
    write_lines(
        folder / "own.jsonl", ("a", TEXTS[1]), ("a", TEXTS[1]), ("b", "x" * (tables.MAX_DOCUMENT_LENGTH + 1))
    )
    outcome = normspark("ingest", folder, "--out", out)
    assert "8 records, 3 kept, 2 superseded, 2 deleted, 1 rejected as too long" in outcome.err
    assert "own.jsonl, document b" in outcome.err
    texts = {row["doc_id"]: row["text"] for row in rows(out / "documents")}
    assert texts == {"1": TEXTS[2], "3": TEXTS[0], "a": TEXTS[1]}

    normspark("annotate", out, "--model", models / "taxon", "--model", models / "habitat", "--out", out)
    expected = load(models / "taxon", models / "habitat").annotate(texts.values())
    assert len(rows(out / "mentions")) == len(expected) > 0
    plain = out.rename(tmp_path / "out")
    assert duckdb.sql(f"""
        SELECT bool_and(d.text[start_offset + 1 : end_offset] = m.text)
        FROM '{plain}/mentions/**/*.parquet' m JOIN '{plain}/documents/**/*.parquet' d USING (doc_id)
    """).fetchall() == [(True,)]
    assert "holds mentions" in normspark("ingest", folder, "--out", plain, code=2).err


def test_given_spans_are_linked_as_they_are(normspark, models, tmp_path):
    corpus = tmp_path / "corpus.pubtator"
    corpus.write_text("7|t|Soil and aged cheese.\n7|a|Milk.\n7\t9\t20\taged cheese\tHabitat\t-\n")
    normspark("annotate", corpus, "--given-spans", "--model", models / "habitat", "--out", tmp_path / "out")
    assert {row["text"] for row in rows(tmp_path / "out/mentions")} == {"aged cheese"}


def test_a_damaged_model_is_refused_before_any_input_is_read(normspark, models, tmp_path):
    model = shutil.copytree(models / "taxon", tmp_path / "taxon")
    (model / "reliability.npy").write_bytes(b"")
    (tmp_path / "bad.xml").write_text("<PubmedArticleSet><PubmedArticle>")
    outcome = normspark("annotate", tmp_path / "bad.xml", "--model", model, "--out", tmp_path / "out", code=2)
    assert "the model is damaged" in outcome.err


def test_one_id_for_two_texts_is_refused_and_writes_nothing(normspark, tmp_path):
    files = [write_lines(tmp_path / f"{at}.jsonl", ("a", TEXTS[at])) for at in (0, 1)]
    assert "the id 'a'" in normspark("ingest", *files, "--out", tmp_path / "out", code=2).err
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("empty.xml", "", "is empty"), ("_own.txt", "Text.", "rename it"), ("other.txt", None, "no such file")],
)
def test_files_that_spark_would_skip_are_refused(normspark, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    assert message in normspark("ingest", tmp_path / name, "--out", tmp_path / "out", code=2).err


def test_text_is_shown_in_the_terminal(normspark, models):
    assert "NCBITaxon:1639" in normspark("annotate", "--model", models / "taxon", "--text", TEXTS[0]).out
