"""Find the known names that share words with a phrase, and measure how well the two line up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.arrays import members, offsets_of
from normspark.concepts.phrases import MAX_WORDS, Phrases
from normspark.concepts.search import InvertedIndex
from normspark.concepts.terms import MEANT_ALIKE, SPELLED_ALIKE, SUBSTITUTES, Reading, Terms
from normspark.kernel import kernel

_KINDS = [1, SPELLED_ALIKE, SUBSTITUTES, MEANT_ALIKE]
# For each column of a `Reading`: how loose a match it is, and its weight and reach in a search.
_LOOSENESS = np.repeat([0, 1, 1, 2], _KINDS)
_TRUST = np.repeat([1.0, 0.8, 1.0, 0.5], _KINDS)
_REACH = np.repeat([5000, 24, 1000, 12], _KINDS)
WHOLE = 0.999  # a share that is 1 but for rounding
_SHARE_OF_BEST = 0.25  # a name that scores less than this share of the best one is no candidate

# Each is measured three times: on equal stems, allowing like spellings, and allowing like meanings too.
MEASURES = (
    "phrase covered",
    "name covered",
    "core covered",
    "heads agree",
    "head found",
    "name's head found",
)
OVERALL_FEATURES = 11  # the leading features of a match, which sum it up


class Matches(NamedTuple):
    phrase: np.ndarray
    concept: np.ndarray
    score: np.ndarray
    features: np.ndarray


@dataclass(frozen=True, eq=False)
class NameTable:
    """Name `n` has the items from `offsets[n]` up to `offsets[n + 1]`. The index groups names by concept."""

    index: InvertedIndex
    offsets: np.ndarray
    term: np.ndarray
    share: np.ndarray  # each item's share of its name's weight
    is_head: np.ndarray
    traits: np.ndarray  # a row of features per name

    @classmethod
    def build(
        cls, terms: Terms, names: Phrases, rows: np.ndarray, concept: np.ndarray, traits: np.ndarray
    ) -> NameTable:
        """From the `rows` of `names`, with a concept and traits for each."""
        name, item = members(names.offsets, rows)
        term, weight = (values[item] for values in terms.of(names))
        share = weight / np.bincount(name, weight, len(rows))[name]
        index = InvertedIndex.build(term, name, np.sqrt(share), len(terms), concept)
        offsets = offsets_of(np.diff(names.offsets)[rows])
        return cls(
            index, offsets, term.astype(np.int32), share, names.is_head[item], traits.astype(np.float32)
        )

    def match(self, phrases: Phrases, reading: Reading, count: int) -> Matches:
        """For each phrase, the best name of each of the best `count` concepts."""
        share = reading.weight / phrases.total(reading.weight)[phrases.phrase]
        weight = np.sqrt(share)[:, None] * reading.likeness**2 * _TRUST
        found, scores = self.index.search(phrases.offsets, reading.term, weight, _REACH, count)
        phrase, rank = np.nonzero(scores > _SHARE_OF_BEST * scores[:, :1])
        name = found[phrase, rank]

        core = reading.weight * phrases.in_core
        core /= phrases.total(core)[phrases.phrase]
        items = phrases.offsets, reading.term, reading.likeness, share, core, phrases.is_head
        measures = _align(phrase, name, *items, self.offsets, self.term, self.share, self.is_head, _LOOSENESS)
        covered, name_covered, core_covered = (measures[:, :, at] for at in range(3))
        both = covered * name_covered
        features = np.column_stack(
            [
                np.ones(len(name), np.float32),
                both[:, 0] > WHOLE,
                core_covered[:, 0] * name_covered[:, 0] > WHOLE,
                name_covered[:, 0] > WHOLE,
                both,
                measures.reshape(len(name), 3 * len(MEASURES)),
                self.traits[name],
                self.traits[name] * both[:, :1] ** 2,
            ]
        )
        return Matches(phrase, self.index.group[name], both.mean(axis=1), features)


@kernel
def _align(
    phrase: np.ndarray,
    name: np.ndarray,
    offsets: np.ndarray,
    term: np.ndarray,
    likeness: np.ndarray,
    share: np.ndarray,
    core_share: np.ndarray,
    is_head: np.ndarray,
    name_offsets: np.ndarray,
    name_term: np.ndarray,
    name_share: np.ndarray,
    name_is_head: np.ndarray,
    looseness: np.ndarray,
) -> np.ndarray:
    """The MEASURES of each pair of phrase and name, at each looseness. Each word takes its best partner."""
    measures = np.zeros((len(phrase), 3, 6), np.float32)
    partner = np.zeros((MAX_WORDS, 3))  # for each word of the phrase
    name_partner = np.zeros(3)
    for pair in range(len(phrase)):
        first, size = offsets[phrase[pair]], offsets[phrase[pair] + 1] - offsets[phrase[pair]]
        for j in range(name_offsets[name[pair]], name_offsets[name[pair] + 1]):
            for i in range(size):
                for column in range(len(looseness)):
                    if term[first + i, column] == name_term[j]:
                        like = likeness[first + i, column]
                        for level in range(looseness[column], 3):
                            partner[i, level] = max(partner[i, level], like)
                            name_partner[level] = max(name_partner[level], like)
                            if is_head[first + i] and name_is_head[j]:
                                measures[pair, level, 3] = max(measures[pair, level, 3], like)
            for level in range(3):
                measures[pair, level, 1] += name_share[j] * name_partner[level]
                measures[pair, level, 5] += name_is_head[j] * name_partner[level]
                name_partner[level] = 0
        for i in range(size):
            for level in range(3):
                measures[pair, level, 0] += share[first + i] * partner[i, level]
                measures[pair, level, 2] += core_share[first + i] * partner[i, level]
                measures[pair, level, 4] += is_head[first + i] * partner[i, level]
                partner[i, level] = 0
    return measures
