"""CONTES (Ferré et al., 2017): project a mention's mean word vector; take the concept nearest by cosine."""

from dataclasses import dataclass

import numpy as np

from normspark.arrays import offsets_of
from normspark.concepts.mentions import Mentions
from normspark.concepts.names import Choices, Method
from normspark.concepts.space import sum_rows
from normspark.embeddings.vectors import WordVectors
from normspark.text.batch import Batch

_BLOCK = 512  # mentions compared with every concept at once


@dataclass(frozen=True, eq=False)
class Contes:
    """With W the projection and a a concept's ancestor vector, cos(xW, a) = x · (Wa / |a|) / √(x WWᵀ x)."""

    vectors: WordVectors
    concepts: np.ndarray  # a row Wa / |a| for each concept
    gram: np.ndarray  # WWᵀ

    def choose(self, mentions: Mentions) -> Choices:
        names = mentions.names
        means = np.column_stack([mean_vectors(self.vectors, names), np.ones(len(names))])
        concept, cosine = np.zeros(len(names), np.int64), np.zeros(len(names))
        for start in range(0, len(names), _BLOCK):
            block = slice(start, start + _BLOCK)
            length = np.sqrt(((means[block] @ self.gram) * means[block]).sum(axis=1, keepdims=True))
            cosines = (means[block] @ self.concepts.T / length).round(6)
            concept[block], cosine[block] = cosines.argmax(axis=1), cosines.max(axis=1)
        return Choices.of(concept[mentions.name], cosine.clip(0, 1)[mentions.name], Method.CONTES)


def mean_vectors(vectors: WordVectors, names: Batch) -> np.ndarray:
    """The mean of each name's known word vectors; zeros where it has none."""
    rows = vectors.rows(names)
    name = names.doc[rows >= 0]
    sizes = np.bincount(name, minlength=len(names))
    weight = (1 / sizes[name]).astype(np.float32)
    return sum_rows(vectors.vectors, offsets_of(sizes), rows[rows >= 0].astype(np.int64), weight)
