import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.text.batch import Batch
from normspark.text.names import NameIndex


@pytest.mark.parametrize(
    ("form", "name", "text", "same"),
    [
        ("exact", "E. coli", "E coli", True),
        ("exact", "Cancer", "cancer", False),
        ("folded", "Comté cheese", "COMTE-cheese", True),
        ("folded", "Canis", "can is", False),
        ("singular", "fruit fly", "fruit flies", True),
        ("singular", "virus", "viruses", True),
        ("stemmed", "fermented food", "fermenting foods", True),
        ("compact", "NF-kappa B", "NFκB", True),
        ("compact", "factor VIII", "Factor 8", True),
        ("compact", "IL-12", "IL-1-2", False),
    ],
)
def test_forms(form, name, text, same):
    batch = Batch([text])
    assert (NameIndex.build([name], form).lookup(batch, batch.documents())[0] == 0) == same


def test_matches_are_whole_words_within_a_sentence():
    batch = Batch(["IL2 and IL-2 in soil. Water and soil water"])
    spans, _ = NameIndex.build(["IL", "soil water", "-"], "folded").find(batch)
    assert batch.start[spans.first].tolist() == [8, 32]


PHRASES = st.lists(st.sampled_from(["a", "b", "cc", "d"]), max_size=4).map(" ".join)


@given(st.lists(PHRASES, max_size=30), st.lists(PHRASES, max_size=9).map(" ".join))
def test_find_agrees_with_brute_force(names, text):
    index, words = NameIndex.build(names, "folded"), text.split()
    spans, entries = index.find(Batch([text]))
    match, row = index.names_of(entries)
    assert sorted(zip(spans.first[match], spans.stop[match], row, strict=True)) == [
        (first, stop, row)
        for first in range(len(words))
        for stop in range(first + 1, len(words) + 1)
        for row, name in enumerate(names)
        if name == " ".join(words[first:stop])
    ]
