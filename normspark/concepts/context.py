"""How much of a concept's label a document holds.

"Patients" are the concept "patient with infectious disease" only in a text that speaks of infection.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, positions
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.matching import WHOLE
from normspark.concepts.phrases import Phrases
from normspark.groups import best_in_group
from normspark.kernel import kernel
from normspark.text.batch import Batch
from normspark.text.words import hash_slices, spell

_PREFIX = 5  # characters, so that "infection" bears out "infectious"


@dataclass(frozen=True, eq=False)
class LabelWords:
    """Concept `c` has `words[offsets[c]:offsets[c + 1]]`, which are positions in the sorted `keys`."""

    keys: np.ndarray
    offsets: np.ndarray
    words: np.ndarray
    plainer: np.ndarray  # per concept: its nearest ancestor whose label has the same head word, or -1

    @classmethod
    def build(cls, labels: Sequence[str], hierarchy: Hierarchy) -> LabelWords:
        phrases = Phrases(Batch(labels))
        keys, words = np.unique(_prefix_keys(phrases.batch)[phrases.word], return_inverse=True)
        head = np.full(len(hierarchy), -1)
        head[phrases.phrase[phrases.is_head]] = words[phrases.is_head]
        owner, ancestor = hierarchy.owners, hierarchy.ancestors
        alike = np.flatnonzero((head[owner] == head[ancestor]) & (owner != ancestor))
        nearest = alike[best_in_group(owner[alike], -hierarchy.distances[alike])]
        plainer = np.full(len(hierarchy), -1)
        plainer[owner[nearest]] = ancestor[nearest]
        return cls(keys, phrases.offsets, words, plainer)

    def hold_head(self, phrases: Phrases, phrase: np.ndarray, concept: np.ndarray) -> np.ndarray:
        """For each pair, whether the label has the phrase's head word."""
        head = np.full(len(phrases), -1)
        head[phrases.phrase[phrases.is_head]] = positions(self.keys, _prefix_keys(phrases.batch))[
            phrases.word[phrases.is_head]
        ]
        pair, at = members(self.offsets, concept)
        return np.bincount(pair, self.words[at] == head[phrase[pair]], len(phrase)) > 0

    def support(self, batch: Batch, doc: np.ndarray, concept: np.ndarray) -> np.ndarray:
        """For each pair, the share of the label's words that occur in the document."""
        order, support = np.argsort(doc, kind="stable"), np.zeros(len(doc))
        if len(doc):
            known = positions(self.keys, batch.once(_prefix_keys))
            text = batch.doc_first, batch.word, known, len(self.keys)
            support[order] = _shares(doc[order], concept[order], self.offsets, self.words, *text)
        return support

    def founded(self, batch: Batch, doc: np.ndarray, concept: np.ndarray) -> np.ndarray:
        """For each pair, the nearest plainer concept whose label is in the document, or the plainest."""
        concept, climbing = concept.copy(), np.arange(len(concept))
        while len(climbing := climbing[self.plainer[concept[climbing]] >= 0]):
            concept[climbing] = self.plainer[concept[climbing]]
            climbing = climbing[self.support(batch, doc[climbing], concept[climbing]) < WHOLE]
        return concept


def _prefix_keys(batch: Batch) -> np.ndarray:
    chars, offsets = spell(batch.words.singular)
    return hash_slices(chars, offsets[:-1], np.minimum(offsets[:-1] + _PREFIX, offsets[1:]))[0]


@kernel
def _shares(
    doc: np.ndarray,
    concept: np.ndarray,
    offsets: np.ndarray,
    words: np.ndarray,
    doc_first: np.ndarray,
    word: np.ndarray,
    known: np.ndarray,
    key_count: int,
) -> np.ndarray:
    shares, last_seen_in = np.zeros(len(doc)), np.full(key_count + 1, -1)
    for pair in range(len(doc)):
        if pair == 0 or doc[pair] != doc[pair - 1]:
            for token in range(doc_first[doc[pair]], doc_first[doc[pair] + 1]):
                last_seen_in[known[word[token]]] = doc[pair]
        first, stop = offsets[concept[pair]], offsets[concept[pair] + 1]
        for at in range(first, stop):
            shares[pair] += (last_seen_in[words[at]] == doc[pair]) / (stop - first)
    return shares
