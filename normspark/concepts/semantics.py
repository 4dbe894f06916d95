"""What word vectors say of a concept: CONTES with a ridge penalty, the head word and decaying ancestors."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.concepts.phrases import Phrases
from normspark.concepts.search import as_bytes, paired_dots
from normspark.concepts.space import WordSpace


@dataclass(frozen=True, eq=False)
class Semantics:
    space: WordSpace
    projection: np.ndarray  # bytes: a row per concept, for a phrase's direction and then its head's
    scale: np.ndarray  # of each row
    intercept: np.ndarray
    centroids: np.ndarray  # bytes: the mean direction of each concept's names
    suggestions: np.ndarray  # per row of the word space: the concepts that the word alone points to

    def suggest(self, phrases: Phrases, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Candidates, as (phrase, concept): all those of the head word, and the first of each other word."""
        rank = np.arange(self.suggestions.shape[1])
        item, rank = np.nonzero((rows >= 0)[:, None] & (phrases.is_head[:, None] | (rank == 0)))
        return phrases.phrase[item], self.suggestions[rows[item], rank]

    def features(
        self, phrases: Phrases, rows: np.ndarray, weight: np.ndarray, phrase: np.ndarray, concept: np.ndarray
    ) -> np.ndarray:
        """For each pair: the regression's score, and the names' cosines with the phrase and its head."""
        meanings, width = meanings_of(self.space, phrases, rows, weight), self.centroids.shape[1]
        projected = paired_dots(meanings, phrase, self.projection, concept) * self.scale[concept]
        cosines = [
            paired_dots(np.ascontiguousarray(part), phrase, self.centroids, concept)
            for part in (meanings[:, :width], meanings[:, width:])
        ]
        return np.column_stack([projected + self.intercept[concept], *cosines]).astype(np.float32)


def meanings_of(space: WordSpace, phrases: Phrases, rows: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Each phrase's direction, then its head word's, in bytes."""
    head = np.full(len(phrases), -1)
    head[phrases.phrase[phrases.is_head]] = rows[phrases.is_head]
    return np.hstack([as_bytes(space.directions(phrases, rows, weight)), space.vectors[head]])
