"""The chance that each candidate is right: a softmax over a phrase's candidates and "none of these"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.kernel import kernel


class Block(NamedTuple):
    """Some features of some candidates; for the other candidates they are zero."""

    rows: np.ndarray
    values: np.ndarray


@dataclass(frozen=True, eq=False)
class Ranker:
    """A linear score plus a small layer of rectified units."""

    weights: np.ndarray  # a row per feature; the linear score's column, then one per unit
    biases: np.ndarray
    output: np.ndarray  # each column's share of the score

    def chances(self, phrase: np.ndarray, blocks: Sequence[Block]) -> np.ndarray:
        sums, feature = np.tile(self.biases, (len(phrase), 1)), 0
        for rows, values in blocks:
            _add_products(sums, rows, np.ascontiguousarray(values, np.float32), self.weights[feature:])
            feature += values.shape[1]
        return softmax(phrase, np.einsum("ij,j->i", rectify(sums), self.output).astype(np.float64))


def rectify(sums: np.ndarray) -> np.ndarray:
    """In place, all columns but the linear one."""
    floor = np.zeros(sums.shape[1], sums.dtype)
    floor[0] = -np.inf
    return np.maximum(sums, floor, out=sums)


def softmax(phrase: np.ndarray, score: np.ndarray) -> np.ndarray:
    """The option of no candidate scores 0."""
    odds = np.exp(np.clip(score, -50, 50))
    return odds / (1 + np.bincount(phrase, odds)[phrase])


@kernel
def _add_products(sums: np.ndarray, rows: np.ndarray, values: np.ndarray, weights: np.ndarray) -> None:
    """A matrix product whose rounding, unlike BLAS's, does not depend on the number of rows."""
    for at in range(len(rows)):
        row = np.uint64(rows[at])
        for feature in range(values.shape[1]):
            value = values[at, feature]
            if value != 0:
                for column in range(sums.shape[1]):
                    sums[row, column] += value * weights[feature, column]
