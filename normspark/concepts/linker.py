"""The default linker: gather candidates from names, examples and word vectors, rank them, and choose."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.arrays import best_in_group, members, offsets_of
from normspark.concepts import semantics
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.matching import NameTable
from normspark.concepts.names import METHODS, Choices
from normspark.concepts.phrases import Phrases
from normspark.concepts.ranker import Ranker
from normspark.concepts.semantics import Semantics, meanings_of
from normspark.concepts.space import WordSpace
from normspark.concepts.terms import Terms
from normspark.text.batch import Batch
from normspark.text.names import NameIndex

NAME_CANDIDATES, EXAMPLE_CANDIDATES = 8, 4
MIN_CHANCE = 0.02  # a candidate less likely than this is never chosen
MIN_SECOND_CHANCE = 0.2


class Candidates(NamedTuple):
    """Pairs of a phrase and a concept, sorted."""

    phrase: np.ndarray
    concept: np.ndarray
    features: np.ndarray
    method: np.ndarray


@dataclass(frozen=True, eq=False)
class Evidence:
    """Everything that is known of the concepts before ranking. Training builds one for each fold."""

    hierarchy: Hierarchy
    terms: Terms
    names: NameTable
    examples: NameTable
    spellings: NameIndex  # every name without its spaces and hyphens
    spelling_concept: np.ndarray
    concept_traits: np.ndarray
    space: WordSpace | None
    semantics: Semantics | None

    def candidates(self, phrases: Phrases) -> Candidates:
        rows = self.space.rows(phrases) if self.space else np.full(len(phrases.token), -1)
        reading = self.terms.read(phrases, rows)
        names = self.names.match(phrases, reading, NAME_CANDIDATES)
        examples = self.examples.match(phrases, reading, EXAMPLE_CANDIDATES)
        spelled, name = self.spellings.names_of(
            self.spellings.lookup(phrases.batch, phrases.batch.documents())
        )
        proposals = [names[:2], examples[:2], (spelled, self.spelling_concept[name])]
        if self.semantics:
            proposals.append(self.semantics.suggest(phrases, rows))
        keys = [phrase.astype(np.int64) * len(self.hierarchy) + concept for phrase, concept in proposals]
        pairs, pair = np.unique(np.concatenate(keys), return_inverse=True)
        phrase, concept = np.divmod(pairs, len(self.hierarchy))
        of_name, of_example, of_spelling, *_ = np.split(pair, np.cumsum([len(part) for part in keys]))

        def spread(at: np.ndarray, values: np.ndarray) -> np.ndarray:
            filled = np.zeros((len(pairs), *values.shape[1:]), np.float32)
            filled[at] = values
            return filled

        meaning = np.zeros((len(pairs), semantics.FEATURE_COUNT))
        if self.space and self.semantics:
            meaning = self.semantics.features(
                meanings_of(self.space, phrases, rows, reading.weight), phrase, concept
            )
        by_name, by_example = spread(of_name, names.score), spread(of_example, examples.score)
        is_spelled = spread(of_spelling, np.ones(len(of_spelling)))
        columns = [
            spread(of_name, names.features),
            spread(of_example, examples.features),
            is_spelled,
            meaning,
            self.concept_traits[concept],
            *(
                self._beside_best(phrase, concept, score)
                for score in (by_name, by_example, meaning[:, 0], meaning[:, 1])
            ),
        ]
        found_by = [by_name > 0.999, by_example > 0.999, is_spelled > 0, by_name + by_example > 0]
        method = np.select(
            found_by,
            [METHODS.index(m) for m in ("name", "example", "name", "similar")],
            METHODS.index("embedding"),
        )
        return Candidates(
            phrase, concept, np.column_stack([c.astype(np.float32, copy=False) for c in columns]), method
        )

    def _beside_best(self, phrase: np.ndarray, concept: np.ndarray, score: np.ndarray) -> np.ndarray:
        """The best score among a phrase's candidates, whether it is this one's, and the two concepts' likeness."""
        best = leaders(phrase, score)
        likeness = self.hierarchy.wang(concept, concept[best])
        return np.column_stack([score[best], (score == score[best]) * score, likeness * score[best]])


@dataclass(frozen=True, eq=False)
class Linker:
    evidence: Evidence
    ranker: Ranker

    def choose(self, names: Batch) -> Choices:
        candidates = self.evidence.candidates(Phrases(names))
        chance = self.ranker.chances(candidates.phrase, candidates.features)
        rows = decide(self.evidence.hierarchy, candidates.phrase, candidates.concept, chance)
        return Choices(
            candidates.phrase[rows], candidates.concept[rows], chance[rows], candidates.method[rows]
        )


def leaders(group: np.ndarray, score: np.ndarray) -> np.ndarray:
    """For each row, the best row of its group. Groups are sorted."""
    sizes = np.bincount(group)
    return np.repeat(best_in_group(group, score), sizes[sizes > 0])


def decide(hierarchy: Hierarchy, phrase: np.ndarray, concept: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """The rows to answer with: the concept of best expected similarity, and a second one if that raises it."""
    likely = np.flatnonzero(chance >= MIN_CHANCE)
    phrase, concept, chance = phrase[likely], concept[likely], chance[likely]
    answer, truth = members(offsets_of(np.bincount(phrase)), phrase)
    likeness = hierarchy.wang(concept[answer], concept[truth])
    expected = np.bincount(answer, chance[truth] * likeness, len(phrase))
    first = leaders(phrase, (expected + chance).round(9))

    # Against one true concept, a pair of answers scores (both likenesses + the better one) / 3.
    first_likeness = hierarchy.wang(concept[first], concept)[truth]
    paired = (likeness + first_likeness + np.maximum(likeness, first_likeness)) / 3
    gain = (np.bincount(answer, chance[truth] * paired, len(phrase)) - expected[first]).round(9)
    gain[chance < MIN_SECOND_CHANCE] = 0
    second = np.unique(leaders(phrase, gain))
    rows = np.concatenate([np.unique(first), second[gain[second] > 0]])
    return likely[rows[np.lexsort((-chance[rows], phrase[rows]))]]
