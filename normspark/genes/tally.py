"""Sums and maxima by key, which is what most of the gene model's features are."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.text.tokens import pair_keys

Features = dict[str, np.ndarray]


class Groups:
    """Rows with equal values in some columns. `sum` and `max` give every row its group's figure."""

    def __init__(self, *columns: np.ndarray) -> None:
        _, first, self.of = np.unique(pair_keys(*columns), return_index=True, return_inverse=True)
        order = np.argsort(first)  # groups are numbered as they first appear, whatever their hashes
        self.first, self.of = first[order], np.argsort(order)[self.of]

    def __len__(self) -> int:
        return len(self.first)

    def totals(self, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(self.of, values, len(self))

    def maxima(self, values: np.ndarray) -> np.ndarray:
        best = values[self.first]
        np.maximum.at(best, self.of, values)
        return best

    def sum(self, values: np.ndarray | None = None) -> np.ndarray:
        return self.totals(values)[self.of]

    def max(self, values: np.ndarray) -> np.ndarray:
        return self.maxima(values)[self.of]

    def shortfalls(self, features: Features) -> Features:
        """How far each row falls behind the best of its group."""
        return {f"{name}_behind": self.max(column) - column for name, column in features.items()}


@dataclass(frozen=True, eq=False)
class Tally:
    """Several sums for each key; an unknown key has zeros."""

    keys: np.ndarray
    sums: np.ndarray  # a row per key, then one of zeros

    @classmethod
    def count(cls, keys: np.ndarray, *columns: np.ndarray) -> Tally:
        distinct, key = np.unique(keys, return_inverse=True)
        sums = [np.bincount(key, column, len(distinct) + 1) for column in columns]
        return cls(distinct, np.column_stack(sums).astype(np.float32))

    def __getitem__(self, keys: np.ndarray) -> np.ndarray:
        """A row for each of the counted columns."""
        return self.sums[positions(self.keys, keys)].T


def matrix(features: Features) -> np.ndarray:
    """Named feature columns as the rows that a forest takes."""
    return np.array(list(features.values()), np.float32).T
