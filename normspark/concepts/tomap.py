"""The paper's rule-based methods: the exact baseline, and ToMap (Golik et al., 2011)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, offsets_of, positions
from normspark.concepts.mentions import Mentions
from normspark.concepts.names import Choices, Method, Names
from normspark.concepts.phrases import Phrases
from normspark.text.forms import Form
from normspark.text.names import NameIndex
from normspark.text.words import string_keys


@dataclass(frozen=True, eq=False)
class ExactMatch:
    """The concept of the first name that a mention spells, or else `otherwise`."""

    index: NameIndex
    concept: np.ndarray
    otherwise: int = -1

    @classmethod
    def build(cls, names: Names, form: Form, otherwise: int = -1) -> ExactMatch:
        return cls(NameIndex.build(names.text, form), names.concept, otherwise)

    def choose(self, mentions: Mentions) -> Choices:
        name = self.index.first_name(self.index.lookup(mentions.names, mentions.names.documents()))[
            mentions.name
        ]
        matched = Choices.of(np.append(self.concept, -1)[name], np.ones(len(name)), Method.NAME)
        return matched.otherwise(
            Choices.of(np.full(len(name), self.otherwise), np.zeros(len(name)), Method.ROOT)
        )


@dataclass(frozen=True, eq=False)
class ToMap:
    """An exact match; or else, among the names with the mention's head, the best Jaccard index of lemmas."""

    exact: ExactMatch
    heads: np.ndarray  # sorted hashes of the head lemmas
    head_offsets: np.ndarray  # head h has the names by_head[head_offsets[h]:head_offsets[h + 1]]
    by_head: np.ndarray
    lemma_offsets: np.ndarray  # name n has the lemmas from lemma_offsets[n] up to lemma_offsets[n + 1]
    lemmas: np.ndarray

    @classmethod
    def build(cls, names: Names) -> ToMap:
        phrases = names.phrases
        lemmas = _lemmas(phrases)
        heads, head, sizes = np.unique(lemmas[phrases.is_head], return_inverse=True, return_counts=True)
        by_head = phrases.phrase[phrases.is_head][np.argsort(head, kind="stable")]
        return cls(
            ExactMatch.build(names, "singular"), heads, offsets_of(sizes), by_head, phrases.offsets, lemmas
        )

    def choose(self, mentions: Mentions) -> Choices:
        phrases = Phrases(mentions.names)
        lemmas = _lemmas(phrases)
        concept, score = np.full(len(phrases), -1), np.zeros(len(phrases))
        for item in np.flatnonzero(phrases.is_head).tolist():
            phrase, head = phrases.phrase[item], positions(self.heads, lemmas[item : item + 1])
            if head[0] >= 0:
                rivals = self.by_head[members(self.head_offsets, head)[1]]
                jaccard = self._jaccard(lemmas[phrases.offsets[phrase] : phrases.offsets[phrase + 1]], rivals)
                concept[phrase], score[phrase] = self.exact.concept[rivals[jaccard.argmax()]], jaccard.max()
        return self.exact.choose(mentions).otherwise(
            Choices.of(concept[mentions.name], score[mentions.name], Method.TOMAP)
        )

    def _jaccard(self, lemmas: np.ndarray, names: np.ndarray) -> np.ndarray:
        name, item = members(self.lemma_offsets, names)
        shared = np.minimum(np.bincount(name, np.isin(self.lemmas[item], lemmas)), len(lemmas))
        return shared / (np.bincount(name) + len(lemmas) - shared)


def _lemmas(phrases: Phrases) -> np.ndarray:
    return string_keys(phrases.batch.words.singular)[phrases.word]
