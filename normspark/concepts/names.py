"""What linkers learn from, and what they answer."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from normspark.concepts.phrases import Phrases
from normspark.text.batch import Batch

METHODS = ("name", "example", "similar", "embedding", "tomap", "contes", "root", "unlinked")


class Source(IntEnum):
    LABEL = 0
    EXACT_SYNONYM = 1
    OTHER_SYNONYM = 2
    EXAMPLE = 3


@dataclass(frozen=True, eq=False)
class Names:
    """A row for each name and concept: the ontology's in file order, and each mention in the examples."""

    text: list[str]
    concept: np.ndarray
    source: np.ndarray
    mention: np.ndarray  # equal for the rows of a mention that has several concepts
    document: np.ndarray  # -1 for the ontology's names

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, keep: np.ndarray) -> Names:
        text = [self.text[row] for row in np.arange(len(self))[keep].tolist()]
        return Names(text, self.concept[keep], self.source[keep], self.mention[keep], self.document[keep])

    @property
    def is_example(self) -> np.ndarray:
        return self.source == Source.EXAMPLE

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(Batch(self.text))


class Choices(NamedTuple):
    """Concepts for some names, in order of name and best first. A name may have none."""

    name: np.ndarray
    concept: np.ndarray
    score: np.ndarray
    method: np.ndarray  # a position in METHODS

    @classmethod
    def of(cls, concept: np.ndarray, score: np.ndarray, method: str) -> Choices:
        """From one concept, or -1, for each name."""
        name = np.flatnonzero(concept >= 0)
        return cls(name, concept[name], score[name], np.full(len(name), METHODS.index(method)))

    def otherwise(self, fallback: Choices) -> Choices:
        """These choices, and the fallback's for the names that have none."""
        needed = ~np.isin(fallback.name, self.name)
        columns = [np.concatenate([own, other[needed]]) for own, other in zip(self, fallback, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return Choices(*(column[order] for column in columns))
