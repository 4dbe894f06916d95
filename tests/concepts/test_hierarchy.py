from graphlib import TopologicalSorter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.concepts.hierarchy import Hierarchy

graphs = st.integers(1, 8).flatmap(
    lambda size: st.lists(st.lists(st.integers(0, size - 1), max_size=3), min_size=size, max_size=size)
)


@given(graphs)
def test_any_graph_gives_edges_without_cycles_and_the_scorers_similarity(parents):
    hierarchy = Hierarchy.build(parents)
    edges = list(zip(*hierarchy.edges(), strict=True))
    assert all(parent in parents[child] for child, parent in edges)
    order = TopologicalSorter()
    for child, parent in edges:
        order.add(child, parent)
    order.prepare()

    def above(concept):
        """S(t) for the concept and each ancestor t, by the definition."""
        values = {concept: 1.0}
        for ancestor, value in (
            item for c, parent in edges if c == concept for item in above(parent).items()
        ):
            values[ancestor] = max(values.get(ancestor, 0), 0.65 * value)
        return values

    def scorer(a, b):
        of_a, of_b = above(a), above(b)
        return sum(of_a[t] + of_b[t] for t in of_a.keys() & of_b) / (sum(of_a.values()) + sum(of_b.values()))

    pairs = list(product(range(len(parents)), repeat=2))
    assert hierarchy.wang(*zip(*pairs, strict=True)) == pytest.approx([scorer(a, b) for a, b in pairs])


def test_only_the_edge_that_closes_a_cycle_is_dropped():
    child, parent = Hierarchy.build([[], [0, 2], [1], [2]]).edges()
    assert list(zip(child, parent, strict=True)) == [(1, 0), (1, 2), (3, 2)]
