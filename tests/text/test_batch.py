import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.groups import number_distinct
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import SPACE, kind_of


def tokens(batch):
    return batch.slices(batch.start, batch.end)


def sentences(text):
    batch = Batch([text])
    return batch.texts(Spans.of(batch.sentence_first[:-1], batch.sentence_first[1:]))


def test_tokens_are_letter_runs_digit_runs_and_single_symbols():
    assert tokens(Batch(["IL-2Rβγ (p53), café"])) == [
        "IL",
        "-",
        "2",
        "R",
        "β",
        "γ",
        "(",
        "p",
        "53",
        ")",
        ",",
        "café",
    ]


@given(st.lists(st.text(max_size=30), max_size=5))
def test_tokens_cover_all_but_white_space_and_stay_in_their_document(texts):
    batch = Batch(texts)
    assert [batch.words.text[word] for word in batch.word] == tokens(batch)
    for doc, text in enumerate(texts):
        own = "".join(token for token, owner in zip(tokens(batch), batch.doc, strict=True) if owner == doc)
        assert own == "".join(c for c in text if kind_of(c) != SPACE)


@given(st.lists(st.integers(0, 20) | st.integers(0, 2**64 - 1)))
def test_distinct_keys_are_numbered_by_first_appearance(keys):
    number, first = number_distinct(np.array(keys, np.uint64))
    distinct = list(dict.fromkeys(keys))
    assert number.tolist() == [distinct.index(key) for key in keys]
    assert first.tolist() == [keys.index(key) for key in distinct]


@pytest.mark.parametrize(
    "expected",
    [
        ["We grew E. coli, e.g. K-12, at 3.5 h.", "p53 rose (Fig. 2).", "mRNA fell."],
        ["Is Bacillus sp. AB1 motile?", '"It is."', "[Title in brackets].", "More"],
        ["A heading", "A line\nthat wraps"],
    ],
)
def test_sentences(expected):
    assert sentences(("\n\n" if expected[0] == "A heading" else " ").join(expected)) == expected


PIECES = st.lists(
    st.sampled_from([*"..() \n", "A", "B", "a", "1", "e", "sp", "AB", "alpha beta"]), max_size=12
)


@given(st.lists(PIECES.map("".join), max_size=5))
def test_a_text_is_analysed_alike_in_any_batch(texts):
    def analysis(batch, doc):
        first, stop = batch.doc_first[doc : doc + 2]
        uses = batch.abbreviations.uses[0]
        uses = uses[batch.doc[uses.first] == doc]
        starts = [at - first for at in batch.sentence_first if first <= at < stop]
        return starts, batch.texts(uses), batch.texts(batch.abbreviations.expand(uses))

    together = Batch(texts)
    for doc, text in enumerate(texts):
        assert analysis(together, doc) == analysis(Batch([text]), 0)


def test_marked_offsets_become_tokens_with_a_gap():
    batch = Batch(["x", "soil and water samples"])
    spans = batch.spans([1, 1, 1], [[(0, 4), (15, 22)], [(9, 14), (15, 22)], [(10, 12)]])
    assert batch.texts(spans) == ["soil samples", "water samples", "water"]
    assert spans.has_gap.tolist() == [True, False, False]


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(1, 4)), max_size=8))
def test_without_overlaps_keeps_the_longest_first(pairs):
    taken, expected = set(), []
    for first, size in sorted(pairs, key=lambda pair: (-pair[1], pair[0])):
        if taken.isdisjoint(range(first, first + size)):
            taken.update(range(first, first + size))
            expected.append((first, size))
    spans = Spans.of([first for first, _ in pairs], [sum(pair) for pair in pairs])
    assert [pairs[row] for row in spans.without_overlaps()] == sorted(expected)
