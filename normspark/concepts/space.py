"""Word vectors made fit for comparing phrases: centred, reduced and of length one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.concepts.phrases import Phrases
from normspark.concepts.search import BYTE, as_bytes, unit
from normspark.embeddings.vectors import WordVectors
from normspark.kernel import kernel

DIMENSIONS = 128
MIN_COUNT = 3  # a rarer word's vector is mostly its random start
MAX_WORDS = 100_000
_FITTED_WORDS = 30_000


@dataclass(frozen=True, eq=False)
class WordSpace:
    """The vectors of the frequent words. `words` only looks their rows up: its own vectors are emptied."""

    words: WordVectors
    vectors: np.ndarray  # bytes, with a last row of zeros for unknown words

    @classmethod
    def build(cls, source: WordVectors) -> WordSpace:
        size = min(MAX_WORDS, np.count_nonzero(source.counts >= min(MIN_COUNT, source.counts.max())))
        vectors = unit(source.vectors[:size])
        vectors -= vectors[:_FITTED_WORDS].mean(axis=0)
        fitted = vectors[:_FITTED_WORDS].astype(np.float64)
        axes = np.linalg.eigh(fitted.T @ fitted)[1][:, ::-1][:, :DIMENSIONS]
        reduced = unit(vectors @ axes.astype(np.float32))
        terms = source.terms[:size].to_pylist()
        words = WordVectors.build(source.preprocessor, terms, source.counts[:size], reduced[:, :0])
        return cls(words, as_bytes(np.vstack([reduced, np.zeros_like(reduced[:1])])))

    def rows(self, phrases: Phrases) -> np.ndarray:
        """Each item's row; -1, the row of zeros, for a word without a vector."""
        return np.maximum(self.words.rows(phrases.batch)[phrases.token], -1).astype(np.int64)

    def floats(self, rows: np.ndarray) -> np.ndarray:
        return self.vectors[rows] / np.float32(BYTE)

    def directions(self, phrases: Phrases, rows: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """Each phrase's weighted sum of word vectors, at length one."""
        return unit(sum_rows(self.vectors, phrases.offsets, rows, weight.astype(np.float32)))


@kernel
def sum_rows(vectors: np.ndarray, offsets: np.ndarray, rows: np.ndarray, weight: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(offsets) - 1, vectors.shape[1]), np.float32)
    for group in range(len(sums)):
        for item in range(offsets[group], offsets[group + 1]):
            total, vector = sums[group], vectors[rows[item]]
            for column in range(len(total)):
                total[column] += weight[item] * np.float32(vector[column])
    return sums
