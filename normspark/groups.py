"""Rows grouped by their values, through hashing: sums, maxima and the best row of each group."""

import numpy as np

from normspark.kernel import kernel

HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


class Groups:
    """Rows with equal values in some columns. `sum` and `max` give every row its group's figure."""

    def __init__(self, *columns: np.ndarray) -> None:
        # Each row's group, numbered as they first appear, and each group's first row.
        self.of, self.first = (part.astype(np.int64) for part in number_distinct(pair_keys(*columns)))

    def __len__(self) -> int:
        return len(self.first)

    def totals(self, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(self.of, values, len(self))

    def best(self, values: np.ndarray) -> np.ndarray:
        """Each group's row with the highest value; the earliest wins a tie."""
        return _best_rows(self.of, self.first, values.astype(np.float64, copy=False))

    def maxima(self, values: np.ndarray) -> np.ndarray:
        return values[self.best(values)]

    def sum(self, values: np.ndarray | None = None) -> np.ndarray:
        return self.totals(values)[self.of]

    def max(self, values: np.ndarray) -> np.ndarray:
        return self.maxima(values)[self.of]

    def leaders(self, values: np.ndarray) -> np.ndarray:
        """For each row, the best row of its group."""
        return self.best(values)[self.of]


def best_in_group(group: np.ndarray, score: np.ndarray) -> np.ndarray:
    """The best row of each group, in order of group."""
    best = Groups(group).best(score)
    return best[np.argsort(group[best], kind="stable")]


def pair_keys(*columns: np.ndarray) -> np.ndarray:
    """One 64-bit key for each row of some integer columns."""
    keys = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        _mix(keys, column.astype(np.uint64))
    return keys


@kernel
def _mix(keys: np.ndarray, column: np.ndarray) -> None:
    for row in range(len(keys)):
        key = (keys[row] + column[row]) * HASH_BASE
        keys[row] = key ^ key >> np.uint64(31)


@kernel
def _best_rows(group: np.ndarray, first: np.ndarray, values: np.ndarray) -> np.ndarray:
    best = first.copy()
    for row in range(len(group)):
        if values[row] > values[best[group[row]]]:
            best[group[row]] = row
    return best


@kernel
def number_distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number 64-bit keys by first appearance, without sorting: (each row's number, each first row)."""
    bits = 1
    while 1 << bits < len(keys) + len(keys) // 2 + 1:
        bits += 1
    slots = np.zeros(1 << bits, np.int32)  # a number plus one
    number, first_row = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    distinct = np.empty(len(keys), np.uint64)
    count = 0
    for row in range(len(keys)):
        slot = np.int64(keys[row] * HASH_BASE >> np.uint64(64 - bits))
        while slots[slot] and distinct[slots[slot] - 1] != keys[row]:
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            first_row[count], distinct[count] = row, keys[row]
            count += 1
            slots[slot] = count
        number[row] = slots[slot] - 1
    return number, first_row[:count]
