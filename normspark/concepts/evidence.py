"""Candidate concepts for a phrase, from names, examples and word vectors, with features to rank them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.arrays import members
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.matching import OVERALL_FEATURES, WHOLE, Matches, NameTable
from normspark.concepts.names import Method
from normspark.concepts.phrases import Phrases
from normspark.concepts.ranker import Block
from normspark.concepts.semantics import Semantics
from normspark.concepts.terms import Terms
from normspark.groups import Groups
from normspark.text.names import NameIndex

NAME_CANDIDATES, EXAMPLE_CANDIDATES = 8, 4


class Candidates(NamedTuple):
    """Pairs of a phrase and a concept, sorted."""

    phrase: np.ndarray
    concept: np.ndarray
    features: list[Block]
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
    spelling_is_example: np.ndarray
    concept_traits: np.ndarray
    is_named: np.ndarray  # per concept; only these are ever candidates
    semantics: Semantics | None

    def candidates(self, phrases: Phrases) -> Candidates:
        space = self.semantics.space if self.semantics else None
        rows = space.rows(phrases) if space else np.full(len(phrases.token), -1)
        reading = self.terms.read(phrases, space, rows)
        names = self.names.match(phrases, reading, NAME_CANDIDATES)
        examples = self.examples.match(phrases, reading, EXAMPLE_CANDIDATES)
        speller, name = self.spellings.names_of(
            self.spellings.lookup(phrases.batch, phrases.batch.documents())
        )
        parents = self._parents(names)
        proposals = [names[:2], examples[:2], parents[:2], (speller, self.spelling_concept[name])]
        if self.semantics:
            proposals.append(self.semantics.suggest(phrases, rows))
        phrase, concept, (of_name, of_example, of_parent, of_spelling, *_) = distinct_pairs(
            proposals, len(self.hierarchy)
        )

        every = np.arange(len(phrase))
        by_name, by_example, is_spelled = np.zeros((3, len(phrase)), np.float32)
        by_name[of_name], by_example[of_example], is_spelled[of_spelling] = names.score, examples.score, 1
        closest = np.maximum.reduce([by_name, by_example, is_spelled])
        blocks = [
            Block(every, closest[:, None]),  # first: training gives it a prior
            Block(of_name, names.features),
            Block(of_example, examples.features),
            Block(of_parent, parents.features),
            Block(every, is_spelled[:, None]),
            Block(every, self.concept_traits[concept]),
        ]
        scores = [by_name, by_example]
        if self.semantics:
            meaning = self.semantics.features(phrases, rows, reading.weight, phrase, concept)
            blocks.append(Block(every, meaning))
            scores += [meaning[:, 0], meaning[:, 1]]
        rivals = Groups(phrase)
        blocks += [Block(every, self._beside_best(rivals, concept, score)) for score in scores]

        method = np.where(by_name + by_example > 0, Method.SIMILAR, Method.EMBEDDING)
        method[by_example > WHOLE] = method[of_spelling] = Method.EXAMPLE
        method[by_name > WHOLE] = method[of_spelling[~self.spelling_is_example[name]]] = Method.NAME
        return Candidates(phrase, concept, blocks, method)

    def _parents(self, names: Matches) -> Matches:
        """The parents of each phrase's best match, since the phrase may name a sibling of it."""
        best = Groups(names.phrase).best(names.score)
        row, at = members(self.hierarchy.offsets, names.concept[best])
        parent = self.hierarchy.ancestors[at]
        direct = (self.hierarchy.distances[at] == 1) & self.is_named[parent]
        child = Matches(*(column[best[row[direct]]] for column in names))
        return child._replace(concept=parent[direct], features=child.features[:, :OVERALL_FEATURES])

    def _beside_best(self, rivals: Groups, concept: np.ndarray, score: np.ndarray) -> np.ndarray:
        """The best score of a phrase's candidates: alone, if it is this one's, and times their likeness."""
        best = rivals.leaders(score)
        top, likeness = score[best], np.zeros(len(score), np.float32)
        rows = np.flatnonzero(top > 0)
        likeness[rows] = self.hierarchy.wang(concept[rows], concept[best[rows]])
        return np.column_stack([top, (score == top) * score, likeness * top])


def distinct_pairs(
    proposals: list[tuple[np.ndarray, np.ndarray]], size: int
) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """The distinct pairs of phrase and concept, and where each proposal's pairs stand among them."""
    keys = [phrase.astype(np.int64) * size + concept for phrase, concept in proposals]
    pairs, row = np.unique(np.concatenate(keys), return_inverse=True)
    return pairs // size, pairs % size, np.split(row, np.cumsum([len(part) for part in keys[:-1]]))
