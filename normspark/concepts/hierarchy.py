"""The is-a graph of an ontology, and Wang's similarity over it. Concepts are row numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from normspark.kernel import kernel

WANG_WEIGHT = 0.65


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """For each concept, itself and its ancestors in ascending order, with the shortest distance to each."""

    offsets: np.ndarray
    ancestors: np.ndarray
    distances: np.ndarray

    @classmethod
    def build(cls, parents: Sequence[Sequence[int]]) -> "Hierarchy":
        """From each concept's parents. An edge that would close a cycle is dropped."""
        above: list[dict[int, int]] = [{} for _ in parents]
        for concept in _parents_first(parents):
            # The parent on a cycle has not been reached yet, and so adds nothing.
            found = {concept: 0}
            for parent in parents[concept]:
                for ancestor, distance in above[parent].items():
                    found[ancestor] = min(distance + 1, found.get(ancestor, distance + 1))
            above[concept] = dict(sorted(found.items()))
        return cls(
            np.cumsum([0, *map(len, above)]),
            np.array([ancestor for found in above for ancestor in found], np.int32),
            np.array([distance for found in above for distance in found.values()], np.int32),
        )

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def owners(self) -> np.ndarray:
        """The concept that each entry of `ancestors` is above."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def edges(self) -> tuple[np.ndarray, np.ndarray]:
        """The direct is-a edges, as children and their parents."""
        direct = self.distances == 1
        return self.owners[direct], self.ancestors[direct]

    @cached_property
    def weights(self) -> np.ndarray:
        """Wang's S for each entry of `ancestors`."""
        return WANG_WEIGHT**self.distances

    def wang(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Wang's similarity of each pair a[i], b[i]. Quickest where `b` has runs of one concept."""
        return _wang(
            self.offsets, self.ancestors, self.weights, np.asarray(a, np.int64), np.asarray(b, np.int64)
        )


def _parents_first(parents: Sequence[Sequence[int]]) -> Iterator[int]:
    seen: set[int] = set()
    for start in range(len(parents)):
        path = [] if start in seen else [start]
        while path:
            seen.add(path[-1])
            unseen = next((parent for parent in parents[path[-1]] if parent not in seen), None)
            if unseen is None:
                yield path.pop()
            else:
                path.append(unseen)


@kernel
def _wang(
    offsets: np.ndarray, ancestors: np.ndarray, weights: np.ndarray, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    similarity, of_b = np.empty(len(a)), np.zeros(len(offsets) - 1)  # S_b(t) for every concept t
    first = stop = 0
    total_b = 0.0
    for pair in range(len(a)):
        if pair == 0 or b[pair] != b[pair - 1]:
            for at in range(first, stop):
                of_b[np.uint32(ancestors[at])] = 0
            first, stop, total_b = offsets[b[pair]], offsets[b[pair] + 1], 0.0
            for at in range(first, stop):
                of_b[np.uint32(ancestors[at])] = weights[at]
                total_b += weights[at]
        shared = total_a = 0.0
        for entry in range(np.uint64(offsets[a[pair]]), np.uint64(offsets[a[pair] + 1])):
            other = of_b[np.uint32(ancestors[entry])]
            shared += (other + weights[entry]) * (other > 0)
            total_a += weights[entry]
        similarity[pair] = shared / (total_a + total_b)
    return similarity
