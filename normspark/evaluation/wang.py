"""Similarity between concepts, and between sets of them, as the Bacteria Biotope tasks define it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from normspark.concepts.hierarchy import WANG_WEIGHT

Similarity = Callable[[str, str], float]


def identity(a: str, b: str) -> float:
    return float(a == b)


class Wang:
    """Wang et al. (2007). Give it the whole ontology: ancestors above a model's root count too."""

    def __init__(self, edges: Iterable[tuple[str, str]]) -> None:
        """`edges` are the (child, parent) pairs of `is_a`."""
        self._parents: dict[str, list[str]] = defaultdict(list)
        for child, parent in edges:
            self._parents[child].append(parent)
        self._known: dict[str, dict[str, float]] = {}

    def __call__(self, a: str, b: str) -> float:
        if a == b:
            return 1.0
        of_a, of_b = self._contributions(a), self._contributions(b)
        shared = sum(value + of_b[ancestor] for ancestor, value in of_a.items() if ancestor in of_b)
        return shared / (sum(of_a.values()) + sum(of_b.values()))

    def _contributions(self, concept: str) -> dict[str, float]:
        """S(t) for the concept and each ancestor t. Breadth first, so that the shortest path decides."""
        if concept not in self._known:
            values = {concept: 1.0}
            queue = [concept]
            for child in queue:
                for parent in self._parents.get(child, ()):
                    if parent not in values:
                        values[parent] = values[child] * WANG_WEIGHT
                        queue.append(parent)
            self._known[concept] = values
        return self._known[concept]


def set_similarity(gold: Collection[str], predicted: Collection[str], similarity: Similarity) -> float:
    """The mean, over the concepts of both sets, of each one's best match in the other set."""
    if not gold or not predicted:
        return float(not gold and not predicted)
    recalled = sum(max(similarity(reference, guess) for guess in predicted) for reference in gold)
    confirmed = sum(max(similarity(reference, guess) for reference in gold) for guess in predicted)
    return (recalled + confirmed) / (len(gold) + len(predicted))
