import subprocess
import sys

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import normspark
from normspark import annotator as annotating
from normspark.formats.documents import read_documents
from normspark.sample import SAMPLE
from normspark.tables import GIVEN_SPANS, MAX_DOCUMENT_LENGTH, MENTIONS

TEXT = "😀 Motile Listeria monocytogenes was found in raw milk. Trp53 was lost in mice."


@pytest.fixture(scope="module")
def annotator(sample_models):
    return normspark.load(*sample_models)


def test_links_every_type_with_code_point_offsets(annotator):
    table = annotator.annotate(["", None, TEXT])
    assert table.schema == MENTIONS
    rows = {(row["entity_type"], row["text"]): row for row in table.to_pylist()}
    assert {kind for kind, _ in rows} == {"gene", "taxon", "habitat", "phenotype"}
    gene = rows["gene", "Trp53"]
    assert (gene["doc_id"], gene["concept_id"], gene["taxon_id"]) == (
        "2",
        "NCBIGene:22059",
        "NCBITaxon:10090",
    )
    assert TEXT[gene["sentence_start"] : gene["sentence_end"]] == "Trp53 was lost in mice."


WORDS = [
    "TP53",
    "Trp53",
    "IL-6 and -10",
    "mice",
    "E. coli",
    "Escherichia coli (EC)",
    "EC",
    "raw milk",
    "soil and cheese",
    "motile",
    "(",
    ")",
    ".",
    ",",
    "-",
]
PIECES = st.sampled_from(WORDS) | st.text(max_size=3)
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", ""])).map("".join), max_size=10).map("".join)


@given(st.lists(TEXTS, max_size=4))
def test_under_any_unicode_rows_are_slices_and_do_not_depend_on_the_batch(annotator, texts):
    rows = annotator.annotate(texts).to_pylist()
    for row in rows:
        assert texts[int(row["doc_id"])][row["start_offset"] : row["end_offset"]] == row["text"]
        assert row["sentence_start"] <= row["start_offset"] < row["end_offset"] <= row["sentence_end"]
        assert 0 <= row["score"] <= 1
    assert rows == [
        row | {"doc_id": str(at)}
        for at, text in enumerate(texts)
        for row in annotator.annotate(text).to_pylist()
    ]


@given(st.lists(TEXTS, max_size=4))
def test_any_name_gets_one_row_whatever_its_neighbours(annotator, names):
    links = annotator.link(names).to_pylist()
    assert [row["text"] for row in links] == names
    assert links == [row for name in names for row in annotator.link(name).to_pylist()]


def test_rows_do_not_depend_on_batch_size_or_on_the_other_models(annotator, sample_models, monkeypatch):
    texts = [document.text for document in read_documents([SAMPLE / "pubmed"])]
    together = annotator.annotate(texts)
    monkeypatch.setattr(annotating, "BATCH_CHARACTERS", 3000)
    apart = pa.concat_tables(normspark.load(folder).annotate(texts) for folder in sample_models)
    assert sorted(map(str, apart.to_pylist())) == sorted(map(str, together.to_pylist()))


def test_a_scope_limits_one_model(annotator):
    habitat = next(name for name, model in annotator.models.items() if model.entity_types == ("habitat",))
    documents = pa.table({"doc_id": ["a", "b"], "text": [TEXT, TEXT]})
    rows = annotator.annotate_documents(documents, scope={habitat: [False, True]}).to_pylist()
    assert {row["doc_id"] for row in rows if row["entity_type"] == "habitat"} == {"b"}
    assert {row["doc_id"] for row in rows if row["entity_type"] == "taxon"} == {"a", "b"}


def test_given_spans_keep_their_offsets_and_go_to_the_model_of_their_type(annotator):
    spans = [
        ("habitat", [(0, 3), (13, 17)]),
        ("taxon", [(21, 25)]),
        ("chemical", [(8, 12)]),
        ("habitat", [(3, 4)]),
    ]
    documents = pa.table({"doc_id": ["a"], "text": ["raw and cold milk of mice"]})
    documents = documents.append_column(GIVEN_SPANS, pa.array([spans], GIVEN_SPANS.type))
    rows = annotator.annotate_documents(documents, given_spans=True).to_pylist()
    assert [(row["text"], row["label"]) for row in rows] == [
        ("raw and cold milk", "raw milk"),
        ("mice", "Mus musculus"),
    ]
    assert rows[0]["fragments"] == [
        {"start_offset": 0, "end_offset": 3},
        {"start_offset": 13, "end_offset": 17},
    ]


@pytest.mark.parametrize(
    ("texts", "message"),
    [(["a" * (MAX_DOCUMENT_LENGTH + 1)], "past the limit"), ([7], "strings"), (["\ud800"], "Unicode")],
)
def test_bad_texts_are_refused(annotator, texts, message):
    with pytest.raises(normspark.NormsparkError, match=message):
        annotator.annotate(texts)


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(normspark.NormsparkError, match="is not a model"):
        normspark.load(tmp_path)


def test_annotating_imports_neither_spark_nor_the_training_libraries(sample_models):
    code = (
        "import sys, normspark; normspark.load(*sys.argv[1:]).annotate('TP53 in milk'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code, *sample_models], text=True).split()
    assert {"pyspark", "sklearn", "gensim", "pronto", "pydantic"}.isdisjoint(modules)


def test_the_link_command_prints_a_row_per_name_and_keeps_text_as_text(sample_models):
    command = [sys.executable, "-m", "normspark", "link", "--model", sample_models[0]]
    printed = subprocess.check_output(command, input="\ufeffmice\r\n\r\n=1+1\r\n".encode()).decode()
    assert [line.split("\t")[:3] for line in printed.splitlines()] == [
        ["text", "concept_id", "label"],
        ["mice", "NCBITaxon:10090", "Mus musculus"],
        ["'=1+1", "", ""],
    ]
