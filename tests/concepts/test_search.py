import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from normspark.concepts.search import InvertedIndex


@given(st.integers(0, 1000))
def test_search_agrees_with_brute_force(seed):
    random = np.random.default_rng(seed)
    entries, queries = (
        random.integers(1, 9, (rows, 6)) * (random.random((rows, 6)) < 0.4) for rows in (20, 5)
    )
    group = random.integers(0, 7, len(entries))
    entry, key = np.nonzero(entries)
    index = InvertedIndex.build(key, entry, entries[entry, key], 6, group)

    found, scores = index.search(
        np.arange(6) * 6, np.tile(np.arange(6), 5), queries.ravel(), np.full(30, 99), 3
    )
    for products, best, score in zip(queries @ entries.T, found, scores, strict=True):
        by_group = [products[group == each].max(initial=0) for each in range(7)]
        assert score.tolist() == sorted(by_group, reverse=True)[:3]
        assert products[best[best >= 0]].tolist() == score[best >= 0].tolist()
