from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.evaluation.bootstrap import Score
from normspark.evaluation.comparison import Comparison
from normspark.evaluation.metrics import detection_scores, document_scores, link_scores
from normspark.evaluation.wang import Wang
from normspark.formats.annotated import Annotation, Document
from normspark.formats.documents import read_documents
from normspark.formats.ontology import read_ontology

WANG = Wang([("food", "root"), ("cheese", "food"), ("milk", "food"), ("brie", "cheese"), ("brie", "root")])


def mention(start, end, *ids, type="habitat"):
    return Annotation(((start, end),), type, ids)


def values(scorer, gold, predicted, *args):
    scores = scorer([Comparison(Document("1", ""), gold, predicted)], *args)
    return {name: score.value for name, score in scores.items()}


def test_wang_weighs_each_shared_ancestor_by_its_shortest_path():
    assert WANG("cheese", "milk") == pytest.approx((0.65 + 0.65**2) / (1 + 0.65 + 0.65**2))
    assert WANG("brie", "root") == pytest.approx((0.65 + 1) / (1 + 0.65 + 0.65 + 0.65**2 + 1))
    assert WANG("brie", "elsewhere") == 0


@given(st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from("abcde"))))
def test_wang_is_symmetric_and_bounded_on_any_graph(edges):
    wang = Wang(edges)
    assert 0 <= wang("a", "b") == pytest.approx(wang("b", "a"))
    assert wang("a", "b") <= 1 + 1e-12


def test_exact_forgives_an_extra_concept_and_set_equality_does_not():
    scores = values(link_scores, [mention(0, 4, "cheese")], [mention(0, 4, "milk", "cheese")], WANG)
    near = (2 + WANG("milk", "cheese")) / 3
    assert scores == pytest.approx({"wang": near, "exact": 1, "set_equality": 0, "top_one": 0})


def test_half_of_the_concepts_and_no_prediction():
    gold = [mention(0, 4, "cheese", "milk"), mention(5, 9, "brie"), mention(10, 14)]
    scores = values(link_scores, gold, [mention(0, 4, "milk")])
    assert scores == pytest.approx({"exact": 1 / 6, "set_equality": 0, "top_one": 1 / 2})


def test_detection_pairs_one_to_one_and_within_a_type():
    gold = [mention(0, 10, "cheese"), mention(20, 30, "milk"), mention(40, 50, "food")]
    predicted = [
        mention(0, 5, "cheese"),
        mention(0, 10, "cheese"),
        Annotation(((20, 22), (28, 30)), "habitat", ("milk",)),
        mention(40, 50, "food", type="phenotype"),
    ]
    expected = {"ser": (0 + 2 + 1) / 3, "precision": 1.4 / 4, "recall": 1.4 / 3, "f1": 2.8 / 7}
    assert values(detection_scores, gold, predicted, WANG) == pytest.approx(expected)


def test_document_scores_count_each_concept_once():
    gold, predicted = [mention(0, 1, "a"), mention(2, 3, "a", "b")], [mention(7, 8, "a"), mention(8, 9)]
    assert values(document_scores, gold, predicted) == pytest.approx(
        {"precision": 1, "recall": 0.5, "f1": 2 / 3}
    )


def test_the_interval_resamples_documents_rather_than_mentions():
    low, high = Score([(1, 1), (0, 1)] * 200).interval()
    assert (low, high) == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.01)
    assert Score([(200, 200), (0, 200)]).interval() == (0, 1)


BB3 = "bb3/OntoBiotope_BioNLP-ST-2016.obo", "bb3/BioNLP-ST-2016_BB-cat_dev"
BB4 = "bb4/OntoBiotope_BioNLP-OST-2019.obo", "bb4/BioNLP-OST-2019_BB-norm_dev"


@pytest.mark.realdata
@pytest.mark.parametrize(
    ("files", "kind", "fallback", "wang", "exact"),
    [
        (BB3, "habitat", "OBT:000000", 0.4762584110, 0.2320117474),
        (BB4, "habitat", "OBT:000001", 0.5542064286, 0.2497267760),
        (BB4, "phenotype", "OBT:000002", 0.5739152567, 0.1366459627),
        (BB4, "habitat", None, 0.7652904418, 1.0),
    ],
)
def test_agrees_with_the_official_evaluator(data, files, kind, fallback, wang, exact):
    """The baseline looks a mention up among all names. With no fallback, gold plus one wrong concept."""
    concepts = read_ontology(data / "biotopes" / files[0]).concepts
    named = {name.lower(): concept.id for concept in reversed(concepts) for name in concept.names}
    comparisons = []
    for document in read_documents([data / "biotopes" / files[1]]):
        gold = [each for each in document.annotations if each.type == kind]
        looked_up = [(named.get(each.quote(document.text).lower(), fallback),) for each in gold]
        answers = looked_up if fallback else [tuple({*each.ids, "OBT:000003"}) for each in gold]
        predicted = [replace(each, ids=ids) for each, ids in zip(gold, answers, strict=True)]
        comparisons.append(Comparison(document, gold, predicted))
    scores = link_scores(comparisons, Wang((c.id, parent) for c in concepts for parent in c.parents))
    assert (scores["wang"].value, scores["exact"].value) == pytest.approx((wang, exact), abs=1e-9)
