"""Named feature columns, and the saved sums by key that many of them come from."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.groups import Groups

Features = dict[str, np.ndarray]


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


def shortfalls(rivals: Groups, features: Features) -> Features:
    """How far each row falls behind the best of its rivals."""
    return {f"{name}_behind": rivals.max(column) - column for name, column in features.items()}


def matrix(features: Features) -> np.ndarray:
    """Named feature columns as the rows that a forest takes."""
    return np.array(list(features.values()), np.float32).T
