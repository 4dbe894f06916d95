"""Similarity between concepts, and between sets of them, as the Bacteria Biotope tasks define it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

import numpy as np

from normspark.concepts.hierarchy import Hierarchy

Similarity = Callable[[str, str], float]


def identity(a: str, b: str) -> float:
    return float(a == b)


class Wang:
    """Wang et al. (2007). Give it the whole ontology: ancestors above a model's root count too."""

    def __init__(self, edges: Iterable[tuple[str, str]]) -> None:
        """`edges` are the (child, parent) pairs of `is_a`."""
        self._row: dict[str, int] = {}
        parents: dict[int, list[int]] = defaultdict(list)
        for edge in edges:
            child, parent = (self._row.setdefault(concept, len(self._row)) for concept in edge)
            parents[child].append(parent)
        self._hierarchy = Hierarchy.build([parents[row] for row in self._row.values()])

    def __call__(self, a: str, b: str) -> float:
        if a == b or a not in self._row or b not in self._row:
            return identity(a, b)
        return self._hierarchy.wang(np.array([self._row[a]]), np.array([self._row[b]])).item()


def set_similarity(gold: Collection[str], predicted: Collection[str], similarity: Similarity) -> float:
    """The mean, over the concepts of both sets, of each one's best match in the other set."""
    if not gold or not predicted:
        return float(not gold and not predicted)
    recalled = sum(max(similarity(reference, guess) for guess in predicted) for reference in gold)
    confirmed = sum(max(similarity(reference, guess) for reference in gold) for guess in predicted)
    return (recalled + confirmed) / (len(gold) + len(predicted))
