"""What linkers learn from, and what they answer."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from normspark.concepts.phrases import Phrases
from normspark.text.batch import Batch


class Method(IntEnum):
    """How a link was made; in lower case, the `method` of a row."""

    NAME = 0  # the mention is one of the concept's names
    EXAMPLE = 1  # it is an annotated example
    SIMILAR = 2  # it resembles one or the other
    EMBEDDING = 3  # only word vectors point to the concept
    TOMAP = 4
    CONTES = 5
    ROOT = 6  # the exact baseline's answer to an unknown name
    UNLINKED = 7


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
    article: np.ndarray  # -1 for the ontology's names

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, keep: np.ndarray) -> Names:
        text = [self.text[row] for row in np.arange(len(self))[keep].tolist()]
        return Names(text, self.concept[keep], self.source[keep], self.mention[keep], self.article[keep])

    @property
    def is_example(self) -> np.ndarray:
        return self.source == Source.EXAMPLE

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(Batch(self.text))


class Choices(NamedTuple):
    """Concepts for some mentions, in order of mention and best first. A mention may have none."""

    mention: np.ndarray
    concept: np.ndarray
    score: np.ndarray
    method: np.ndarray

    @classmethod
    def of(cls, concept: np.ndarray, score: np.ndarray, method: Method) -> Choices:
        """From one concept, or -1, for each mention."""
        mention = np.flatnonzero(concept >= 0)
        return cls(mention, concept[mention], score[mention], np.full(len(mention), method))

    def take(self, rows: np.ndarray) -> Choices:
        return Choices(*(column[rows] for column in self))

    def otherwise(self, fallback: Choices) -> Choices:
        """These choices, and the fallback's for the mentions that have none."""
        needed = fallback.take(~np.isin(fallback.mention, self.mention))
        both = Choices(*map(np.concatenate, zip(self, needed, strict=True)))
        return both.take(np.argsort(both.mention, kind="stable"))
