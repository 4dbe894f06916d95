"""Nearest neighbours: sparse ones through an inverted index, dense ones in whole numbers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from normspark.arrays import offsets_of
from normspark.kernel import kernel

BYTE = 127  # what 1.0 becomes in a vector of bytes
_BLOCK_CELLS = 1 << 23


@dataclass(frozen=True, eq=False)
class InvertedIndex:
    """Key `k` occurs in `entries[offsets[k]:offsets[k + 1]]`, heaviest first. Entries fall into groups."""

    offsets: np.ndarray
    entries: np.ndarray
    weights: np.ndarray
    group: np.ndarray

    @classmethod
    def build(
        cls, key: np.ndarray, entry: np.ndarray, weight: np.ndarray, key_count: int, group: np.ndarray
    ) -> InvertedIndex:
        order = np.lexsort((entry, -weight, key))
        offsets = offsets_of(np.bincount(key, minlength=key_count))
        return cls(
            offsets, entry[order].astype(np.int32), weight[order].astype(np.float32), group.astype(np.int32)
        )

    def search(
        self, offsets: np.ndarray, key: np.ndarray, weight: np.ndarray, reach: ArrayLike, count: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each query, the best entry of the best `count` groups and its dot product; -1 and 0 to fill.

        Query `q` has the rows of `key` from `offsets[q]` up to `offsets[q + 1]`. A row's keys stand for each
        other, so only the first that an entry has counts; -1 is skipped. Only the heaviest `reach[column]`
        entries of a key are read, so that the time does not grow with the index.
        """
        query = offsets, key.astype(np.int32), weight.astype(np.float32), np.array(reach, np.int32)
        return _search(self.offsets, self.entries, self.weights, self.group, *query, count)


@kernel
def _search(
    offsets: np.ndarray,
    entries: np.ndarray,
    weights: np.ndarray,
    group: np.ndarray,
    query_offsets: np.ndarray,
    query_key: np.ndarray,
    query_weight: np.ndarray,
    reach: np.ndarray,
    count: int,
) -> tuple[np.ndarray, np.ndarray]:
    found = np.full((len(query_offsets) - 1, count), -1, np.int32)
    scores = np.zeros(found.shape, np.float32)
    sums, touched = np.zeros(len(group), np.float32), np.empty(len(group) + 1, np.uint32)
    counted_for = np.full(len(group), -1, np.int32)
    for query in range(len(found)):
        size = 0
        for row in range(query_offsets[query], query_offsets[query + 1]):
            for column, key in enumerate(query_key[row]):
                weight = query_weight[row, column]
                if key >= 0 and weight > 0:
                    for at in range(offsets[key], min(offsets[key + 1], offsets[key] + reach[column])):
                        entry = touched[size] = np.uint32(entries[np.uint64(at)])
                        size += sums[entry] == 0
                        sums[entry] += weight * weights[np.uint64(at)] * np.float32(counted_for[entry] != row)
                        counted_for[entry] = row
        for at in range(size):
            entry = touched[at]
            score, sums[entry] = sums[entry], 0
            if score <= scores[query, count - 1]:
                continue
            # Take the place of the group's earlier entry, or else the last place, and move up from there.
            slot = 0
            while slot < count - 1 and found[query, slot] >= 0 and group[found[query, slot]] != group[entry]:
                slot += 1
            if score > scores[query, slot]:
                while slot and scores[query, slot - 1] < score:
                    found[query, slot], scores[query, slot] = found[query, slot - 1], scores[query, slot - 1]
                    slot -= 1
                found[query, slot], scores[query, slot] = entry, score
    return found, scores


def unit(rows: np.ndarray) -> np.ndarray:
    """Rows scaled to length one; a row of zeros stays."""
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-12)[:, None]


def as_bytes(rows: np.ndarray) -> np.ndarray:
    """Values between -1 and 1 as small integers, whose sums are fast and the same in any order."""
    return np.rint(rows * BYTE).astype(np.int8)


def nearest(queries: np.ndarray, targets: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the `count` targets with the highest dot products, and those. For training only."""
    found, scores = np.zeros((len(queries), count), np.int32), np.zeros((len(queries), count), np.float32)
    step, columns = _BLOCK_CELLS // len(targets) + 1, targets.T.astype(np.float32)
    for start in range(0, len(queries), step):
        block = slice(start, start + step)
        products = queries[block].astype(np.float32) @ columns
        rows = np.arange(len(products))
        for rank in range(min(count, len(targets))):
            best = found[block, rank] = products.argmax(axis=1)
            scores[block, rank], products[rows, best] = products[rows, best], -np.inf
    return found, scores


@kernel
def paired_dots(
    left: np.ndarray, left_row: np.ndarray, right: np.ndarray, right_row: np.ndarray
) -> np.ndarray:
    """The dot product of each pair of rows of two matrices of bytes."""
    dots = np.empty(len(left_row))
    for pair in range(len(dots)):
        a, b, total = left[left_row[pair]], right[right_row[pair]], np.int32(0)
        for column in range(len(a)):
            total = np.int32(total + np.int32(a[column]) * np.int32(b[column]))
        dots[pair] = total / BYTE**2
    return dots
