import io

import pytest
from bioc import biocxml, brat, pubtator

from normspark.formats.documents import read_documents
from tests.handmade import PAPERS, rows_of, write_annotated

DOCUMENTS, MENTIONS = rows_of({pmid: PAPERS[pmid] for pmid in (1, 2, 4, 7)})
SPANS = {(row["doc_id"], row["start_offset"], row["end_offset"], row["text"]) for row in MENTIONS}


@pytest.fixture
def folder(tmp_path):
    """The first span has two concepts."""
    second = MENTIONS[0] | {"concept_id": "NCBITaxon:2"}
    return write_annotated(tmp_path / "annotated", DOCUMENTS, [*MENTIONS, second])


def test_the_bioc_package_reads_pubtator(cli, folder):
    output, messages = cli("export", "--store", folder, "--format", "pubtator")
    documents = pubtator.load(io.StringIO(output))
    assert [document.pmid for document in documents] == ["1", "2", "4", "7"]
    assert {(a.pmid, a.start, a.end, a.text) for d in documents for a in d.annotations} == SPANS
    assert documents[0].annotations[0].id == "NCBITaxon:1639;NCBITaxon:2"
    assert f"4 documents, {len(SPANS)} annotations" in messages


def test_the_bioc_package_reads_bioc(cli, folder):
    collection = biocxml.loads(cli("export", "--store", folder, "--format", "bioc")[0])
    found = [
        (d.id, p, a, a.total_span) for d in collection.documents for p in d.passages for a in p.annotations
    ]
    assert {
        (doc_id, at.offset, at.end, p.text[at.offset - p.offset : at.end - p.offset])
        for doc_id, p, _, at in found
    } == SPANS


def test_the_bioc_package_reads_standoff(cli, folder, tmp_path):
    cli("export", "--store", folder, "--format", "standoff", "--out", tmp_path / "out")
    found = set()
    for file in (tmp_path / "out").glob("*.a1"):
        text = file.with_suffix(".txt").read_text(encoding="utf-8")
        spans = [entity.total_span for entity in brat.loads_ann(file.read_text(encoding="utf-8")).entities]
        found |= {(file.stem, start, end, text[start:end]) for start, end in spans}
    assert found == SPANS


@pytest.mark.parametrize(("kind", "name"), [("bioc", "out.xml"), ("standoff", "out")])
def test_fragments_and_concepts_come_back_through_our_own_readers(cli, tmp_path, kind, name):
    pieces = [{"start_offset": 0, "end_offset": 3}, {"start_offset": 9, "end_offset": 22}]
    folder = write_annotated(tmp_path / "annotated", DOCUMENTS[:1], [MENTIONS[0] | {"fragments": pieces}])
    cli("export", "--store", folder, "--format", kind, "--out", tmp_path / name)
    [document] = read_documents([tmp_path / name])
    assert document.text == DOCUMENTS[0]["text"]
    assert [(a.fragments, a.ids) for a in document.annotations] == [(((0, 3), (9, 22)), ("NCBITaxon:1639",))]


def test_a_condition_and_a_score_narrow_the_export(cli, folder):
    output, _ = cli(
        "export", "--store", folder, "--format", "pubtator", "--where", "year = 2002", "--min-score", 0.5
    )
    [document] = pubtator.load(io.StringIO(output))
    assert [span.text for span in document.annotations] == ["E. coli", "milk", "cheeses"]


def test_a_folder_with_files_in_it_is_refused(cli, folder):
    assert (
        "did not write"
        in cli("export", "--store", folder, "--format", "standoff", "--out", folder, code=2)[1]
    )
