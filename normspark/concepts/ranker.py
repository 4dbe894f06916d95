"""The chance that each candidate is right: a softmax over a phrase's candidates and "none of these"."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Ranker:
    """A linear score plus a small layer of rectified units."""

    weights: np.ndarray  # a row per feature; the linear score's column, then one per unit
    biases: np.ndarray
    output: np.ndarray  # each column's share of the score

    def activations(self, features: np.ndarray) -> np.ndarray:
        values = features.astype(np.float64, copy=False) @ self.weights + self.biases
        np.maximum(values[:, 1:], 0, out=values[:, 1:])
        return values

    def chances(self, phrase: np.ndarray, features: np.ndarray) -> np.ndarray:
        # Rounded, because the last bits of a matrix product depend on the size of the batch.
        return softmax(phrase, (self.activations(features) @ self.output).round(6))


def softmax(phrase: np.ndarray, score: np.ndarray) -> np.ndarray:
    """ "None of these" scores 0."""
    odds = np.exp(np.clip(score, -50, 50))
    return odds / (1 + np.bincount(phrase, odds)[phrase])
