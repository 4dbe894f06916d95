"""Pairs of words that have the shape of a species' name, whether or not they are one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.groups import HASH_BASE
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import LETTER, LOWER

MAX_ABBREVIATION = 6  # "Staph.", "Strept."


@dataclass(frozen=True)
class Pairs:
    first: np.ndarray  # the token of the genus, or of its abbreviation
    epithet: np.ndarray
    key: np.ndarray  # the same for "E. coli" and "Escherichia coli"

    def __getitem__(self, rows: np.ndarray) -> Pairs:
        return Pairs(self.first[rows], self.epithet[rows], self.key[rows])

    @property
    def spans(self) -> Spans:
        return Spans.of(self.first, self.epithet + 1)


def abbreviation_keys(initials: np.ndarray, epithet_keys: np.ndarray) -> np.ndarray:
    return epithet_keys * HASH_BASE + initials.astype(np.uint64)


def find_pairs(batch: Batch) -> tuple[Pairs, Pairs]:
    """The short ones, like "E. coli", "E coli" and "Staph. aureus", and the full ones."""
    words, word = batch.words, batch.word
    first = np.flatnonzero((words.capitalised & ((words.kind == LETTER) | (words.length == 1)))[word])
    after = words.initial[word.take(first + 1, mode="clip")]
    dotted = (after == ord(".")) & ~batch.spaced.take(first + 1, mode="clip")
    epithet = first + 1 + dotted
    bracketed = np.flatnonzero((after == ord("(")) & (words.length[word[first]] > 2))
    epithet[bracketed] += _subgenus_length(batch, first[bracketed] + 1)

    kept = ((words.kind & LOWER > 0) & (words.length > 2))[word.take(epithet, mode="clip")]
    kept &= epithet < batch.doc_first[batch.doc[first] + 1]
    kept &= ~batch.joined[first] & ~batch.joined.take(epithet + 1, mode="clip")
    first, epithet, dotted = first[kept], epithet[kept], dotted[kept]
    pairs = Pairs(first, epithet, abbreviation_keys(words.initial[word[first]], words.key[word[epithet]]))
    length = words.length[word[first]]
    return pairs[(length == 1) | dotted & (length <= MAX_ABBREVIATION)], pairs[~dotted & (length > 2)]


def _subgenus_length(batch: Batch, opening: np.ndarray) -> np.ndarray:
    """The tokens in the brackets of "Aedes (Stegomyia) aegypti" or "Lactobacillus (Lb.) casei"; else 0."""
    inside, second, third = (batch.word.take(opening + step, mode="clip") for step in (1, 2, 3))
    initial = batch.words.initial
    closed = initial[second] == ord(")")
    shortened = (initial[second] == ord(".")) & (initial[third] == ord(")"))
    return batch.words.capitalised[inside] * (3 * closed + 4 * shortened)
