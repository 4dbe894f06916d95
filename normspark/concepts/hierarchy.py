"""The is-a graph of an ontology, and Wang's similarity over it. Concepts are row numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from normspark.kernel import kernel

WANG_WEIGHT = 0.65


@dataclass(frozen=True)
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

    def wang(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Wang's similarity of each pair a[i], b[i]."""
        powers = WANG_WEIGHT ** np.arange(self.distances.max() + 1.0)
        a, b = np.asarray(a, np.int64), np.asarray(b, np.int64)
        return _wang(self.offsets, self.ancestors, self.distances, powers, a, b)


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
    offsets: np.ndarray,
    ancestors: np.ndarray,
    distances: np.ndarray,
    powers: np.ndarray,
    a: np.ndarray,
    b: np.ndarray,
) -> np.ndarray:
    similarity = np.empty(len(a))
    for pair in range(len(a)):
        i, i_stop = offsets[a[pair]], offsets[a[pair] + 1]
        j, j_stop = offsets[b[pair]], offsets[b[pair] + 1]
        shared = apart = 0.0
        while i < i_stop or j < j_stop:
            if j == j_stop or (i < i_stop and ancestors[i] < ancestors[j]):
                apart += powers[distances[i]]
                i += 1
            elif i == i_stop or ancestors[j] < ancestors[i]:
                apart += powers[distances[j]]
                j += 1
            else:
                shared += powers[distances[i]] + powers[distances[j]]
                i += 1
                j += 1
        similarity[pair] = shared / (shared + apart)
    return similarity
