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
        np.arange(6) * 6, np.arange(30)[:, None] % 6, queries.reshape(-1, 1), [99], 3
    )
    for products, best, score in zip(queries @ entries.T, found, scores, strict=True):
        by_group = [products[group == each].max(initial=0) for each in range(7)]
        assert score.tolist() == sorted(by_group, reverse=True)[:3]
        assert products[best[best >= 0]].tolist() == score[best >= 0].tolist()


def test_keys_that_stand_for_each_other_count_once():
    key, entry = np.array([0, 0, 1, 1]), np.array([0, 1, 1, 2])
    index = InvertedIndex.build(key, entry, np.ones(4), 2, np.arange(3))
    found, scores = index.search(np.array([0, 1]), np.array([[0, 1]]), np.array([[1.0, 0.5]]), [9, 9], 3)
    assert dict(zip(found[0], scores[0], strict=True)) == {0: 1.0, 1: 1.0, 2: 0.5}
