import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.learning.mira import _possible_transitions, train_tagger
from normspark.learning.tagger import ALONE, FIRST, LAST, _near_best_spans
from normspark.text.batch import Batch


def spans_of(labels):
    for at, label in enumerate(labels):
        if label in (FIRST, ALONE):
            first = at
        if label in (LAST, ALONE):
            yield first, at + 1


@given(st.integers(0, 10**6), st.integers(1, 5), st.sampled_from([0.0, 1.5]))
def test_spans_and_margins_agree_with_trying_every_labelling(seed, size, slack):
    random, transitions = np.random.default_rng(seed), _possible_transitions()
    transitions += random.normal(size=transitions.shape).astype(np.float32)
    scores = random.normal(size=(size, len(transitions))).astype(np.float32)
    totals = {}
    for labels in itertools.product(range(len(transitions)), repeat=size):
        total = transitions[(0, *labels), (*labels, 0)].sum() + scores[range(size), labels].sum()
        if total > -1e9:
            totals[frozenset(spans_of(labels))] = total
    best, expected = max(totals.values()), {}
    for span in frozenset().union(*totals):
        with_it, without = (max(v for k, v in totals.items() if (span in k) == has) for has in (True, False))
        if with_it >= best - slack:
            expected[span] = with_it - without
    found = _near_best_spans(scores, np.array([0, size]), transitions, slack)
    assert {tuple(map(int, row[:2])): row[2] for row in found} == pytest.approx(expected, abs=1e-4)


def marked(sentences):
    """Sentences with one mention each, between braces."""
    batch = Batch([s.replace("{", "").replace("}", "") for s in sentences])
    return batch, batch.spans(range(len(sentences)), [[(s.index("{"), s.index("}") - 1)] for s in sentences])


def test_learns_shapes_and_contexts():
    genes = [f"We cloned the {{{name}}} gene today." for name in ("TP53", "BRCA1", "IL-2", "CDK4", "MYC2")]
    foods = [
        f"Cells were found in {{{name} cheese}} today." for name in ("soft", "blue", "goat", "raw", "hard")
    ]
    batch, spans = marked(genes + foods)
    tagger = train_tagger(batch, spans)
    unseen = Batch(["We cloned the SOX9 gene today.", "", "Cells were found in cream cheese today."])
    assert unseen.texts(tagger.tag(unseen).spans) == ["SOX9", "cream cheese"]


def test_a_higher_miss_cost_finds_more():
    batch = Batch(["we saw abc here"] * 100)
    spans = batch.spans(range(30), [[(7, 10)]] * 30)
    found = [len(train_tagger(batch, spans, miss_cost=cost).tag(batch).spans) for cost in (1.0, 8.0)]
    assert found == [0, 100]


def test_cues_decide_where_the_text_cannot():
    batch = Batch(["we saw abc here"] * 40)
    spans = batch.spans(range(0, 40, 2), [[(7, 10)]] * 20)
    cues = [spans.position_codes(len(batch.word))]
    assert train_tagger(batch, spans, cues=cues).tag(batch, cues).spans.first.tolist() == spans.first.tolist()
