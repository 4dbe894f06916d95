"""One sense per document: mentions with the same spelling and the same modifier are linked once."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.genes.cues import NO_ORGANISM, Cues
from normspark.genes.spotter import Spotted
from normspark.groups import Groups
from normspark.text.batch import Batch
from normspark.text.spans import Spans


@dataclass(frozen=True)
class Senses:
    batch: Batch
    spotted: Spotted
    cues: Cues
    groups: Groups  # of the mentions
    modifier: np.ndarray  # each sense's cue, or -1

    @classmethod
    def of(cls, batch: Batch, spotted: Spotted, cues: Cues) -> Senses:
        spans = spotted.spans
        modifier = cues.modifier(batch, spans)
        species = np.append(cues.species, NO_ORGANISM)[modifier]
        groups = Groups(batch.doc[spans.first], batch.keys(spans, "exact"), species)
        return cls(batch, spotted, cues, groups, modifier[groups.first])

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def spans(self) -> Spans:
        """Each sense's first mention."""
        return self.spotted.spans[self.groups.first]

    @property
    def doc(self) -> np.ndarray:
        return self.batch.doc[self.spans.first]

    @property
    def organism(self) -> np.ndarray:
        """What modifies each sense, as in `Cues.organism`."""
        return np.append(self.cues.organism, NO_ORGANISM)[self.modifier]

    def partners(self) -> tuple[np.ndarray, Spans]:
        """The senses that the document names in a second way, and that name.

        It is the other side of "long form (short form)", or else of any two mentions set as "A (B)".
        """
        batch, mentions, abbreviations = self.batch, self.spotted.spans, self.batch.abbreviations
        left = np.flatnonzero(mentions.stop[:-1] + 1 == mentions.first[1:])
        between = mentions.stop[left]
        left = left[
            (batch.words.initial[batch.word[between]] == ord("("))
            & (batch.doc[between - 1] == batch.doc[between + 1])
        ]
        definition = abbreviations.definition(self.spans)
        defined = np.flatnonzero(definition >= 0)
        sense = np.concatenate([self.groups.of[left], self.groups.of[left + 1], defined])
        names = Spans.concat(mentions[left + 1], mentions[left], abbreviations.long[definition[defined]])
        # Every spelling of a short form shares the definition, so repeats are dropped.
        once = Groups(sense, batch.keys(names, "exact")).first
        return sense[once], names[once]


class Scored(NamedTuple):
    """A row for each sense and each gene that it may name."""

    sense: np.ndarray
    member: np.ndarray  # of a composite
    gene: np.ndarray
    route: np.ndarray
    chance: np.ndarray
