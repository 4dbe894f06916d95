import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark import storage
from normspark.annotator import Annotator
from normspark.cli import main
from normspark.concepts.hierarchy import Hierarchy
from normspark.embeddings.vectors import WordVectors
from normspark.errors import InputError
from normspark.formats.ontology import read_ontology
from normspark.sample import SAMPLE
from normspark.text.preprocess import Preprocessor

WORDS = (
    "disease cancer tumor breast ovarian lung anemia dystrophy myotonic syndrome diabetes granuloma pallor"
)


def vectors_of_size(size):
    """Random vectors, except that "pallor" is nearly "anemia"."""
    words = WORDS.split()
    vectors = np.random.default_rng(0).normal(size=(len(words), size))
    vectors[-1] = vectors[words.index("anemia")] + 0.05 * vectors[-1]
    return WordVectors.build(Preprocessor(), words, np.full(len(words), 10), vectors)


@pytest.fixture(scope="module")
def habitats(tmp_path_factory):
    out = tmp_path_factory.mktemp("models") / "habitat"
    inputs = ["--ontology", SAMPLE / "biotopes.obo", "--examples", SAMPLE / "examples/biotopes.pubtator"]
    with pytest.raises(SystemExit, match="0"):
        main(
            list(
                map(
                    str,
                    ["train", "concepts", *inputs, "--root", "DEMO:0001", "--type", "habitat", "--out", out],
                )
            )
        )
    return Annotator.load(out)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("exact", [("D:6", "name"), ("D:1", "root"), ("D:1", "root")]),
        ("tomap", [("D:6", "name"), ("D:5", "tomap"), (None, "unlinked")]),
        ("contes", [("D:6", "contes"), ("D:5", "contes"), ("D:6", "contes")]),
        ("honor", [("D:6", "name"), ("D:5", "tomap"), ("D:6", "contes")]),
        ("default", [("D:6", "name"), ("D:5", "similar"), ("D:6", "similar")]),
    ],
)
def test_each_method_after_saving(train, tmp_path, method, expected):
    (model,) = train(vectors_of_size(40), method=method).models.values()
    storage.save(model, tmp_path / "model")
    links = Annotator.load(tmp_path / "model").link(["Anemia", "early lung cancer samples", "pallor"])
    assert [(row["concept_id"], row["method"]) for row in links.to_pylist()] == expected


def test_contes_is_least_squares_then_cosine(train, diseases):
    vectors, ontology = vectors_of_size(4), read_ontology(diseases)
    hierarchy = Hierarchy.build(ontology.parent_rows())
    ancestors = np.zeros((len(hierarchy), len(hierarchy)))
    ancestors[hierarchy.owners, hierarchy.ancestors] = 1

    def embed(name):
        words = name.lower().replace(",", "").split()
        known = [vectors.vectors[WORDS.split().index(word)] for word in words if word in WORDS.split()]
        return [*(np.mean(known, axis=0) if known else np.zeros(4)), 1]

    rows = [
        (embed(name), ancestors[row])
        for row, concept in enumerate(ontology.concepts)
        for name in concept.names
    ]
    projection = np.linalg.lstsq(*map(np.array, zip(*rows, strict=True)))[0]
    projected = np.array([embed(word) for word in WORDS.split()]) @ projection
    cosines = projected @ ancestors.T / np.outer(*(np.linalg.norm(m, axis=1) for m in (projected, ancestors)))
    scores = train(vectors, method="contes").link(WORDS.split())["score"].to_numpy()
    assert scores == pytest.approx(cosines.max(axis=1), abs=1e-3)


@pytest.mark.parametrize("size", [15, 1000])
def test_the_default_holds_at_any_vector_size(train, size):
    links = train(vectors_of_size(size)).link(["lung tumor", "severe anemia", "ovarian tumors"])
    assert links["concept_id"].to_pylist() == ["D:5", "D:6", "D:4"]


def test_training_twice_gives_one_fingerprint(train, tmp_path):
    models = [train(vectors_of_size(20)).models["test"] for _ in range(2)]
    assert len({storage.save(model, tmp_path / "model") for model in models}) == 1


def test_an_ontology_of_one_concept(train, write):
    annotator = train(ontology=write("one.obo", "[Term]", "id: A:1", "name: kefir"))
    assert annotator.annotate("We drank kefir.")["concept_id"].to_pylist() == ["A:1"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"method": "honor"}, "needs word vectors"), ({"train_on": "examples"}, "are none")],
)
def test_missing_inputs_are_named(train, settings, message):
    with pytest.raises(InputError, match=message):
        train(**settings)


def test_the_tagger_finds_habitats_and_their_short_forms(habitats):
    text = "The motile strain was isolated from soft cheeses and raw milk (RM). Counts in RM were high."
    rows = habitats.annotate(text).to_pylist()
    assert [(row["text"], row["label"]) for row in rows] == [
        ("soft cheeses", "soft cheese"),
        ("raw milk", "raw milk"),
        ("RM", "raw milk"),
        ("RM", "raw milk"),
    ]


pieces = st.sampled_from(
    ["raw milk", "cheese", "soft", "and", "of", "(RM)", "RM", ".", "soil", "isolated from", ""]
)
texts = st.lists(pieces | st.text(max_size=3), max_size=12).map(" ".join)


@given(st.lists(texts, min_size=1, max_size=3))
def test_a_documents_rows_do_not_depend_on_its_batch(habitats, batch):
    for run in (habitats.annotate, habitats.link):
        together, *apart = (run(part).to_pylist() for part in (batch, *([text] for text in batch)))
        alone = [row | {"doc_id": None} for rows in apart for row in rows]
        assert [row | {"doc_id": None} for row in together] == alone
