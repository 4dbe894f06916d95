"""Sentence boundaries."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from normspark.text.tokens import DIGIT, GREEK, LETTER, LOWER

if TYPE_CHECKING:
    from normspark.text.batch import Batch

_SHORTENED = "al approx bv ca cf cv dr eq fig figs no nos prof pv ref sp spp ssp st str subsp var viz vs"
_NEVER_ENDS = frozenset(_SHORTENED.split())
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def sentence_starts(batch: Batch) -> np.ndarray:
    """A mask of the tokens that open a sentence: a document's first, or one after a stop or blank line."""
    words, word, count = batch.words, batch.word, len(batch.word)
    stop = np.flatnonzero(words.among(".?!")[word[:-1]])
    stop = stop[(stop > 0) & (batch.doc[stop - 1] == batch.doc[stop + 1])]
    closed = words.among(")]\"'”’")[word[stop + 1]] & ~batch.spaced[stop + 1]
    opener = np.minimum(stop + 1 + closed, count - 1)
    before, after = word[stop - 1], word[opener]

    # A symbol such as "p53" or "mRNA" opens a sentence in lower case; the "coli" of "E. coli" does not.
    follower = np.minimum(opener + 1, count - 1)
    numbered = (words.kind[word[follower]] == DIGIT) & ~batch.spaced[follower]
    bracket = words.among('(["“')[after]
    titled = words.capitalised[word[follower]] & (batch.doc[follower] == batch.doc[opener])
    opens = (words.kind[after] & (LETTER | DIGIT | GREEK) > 0) & ((words.kind[after] != LOWER) | numbered)

    initial = (words.length[before] == 1) & (words.kind[before] & LETTER > 0)
    dotted = initial & (words.initial[word[stop - 2]] == ord(".")) & ~batch.spaced[stop - 1]  # "e.g.", "U.S."
    shortened = dotted | words.among(_NEVER_ENDS)[before]

    starts = np.zeros(count + 1, bool)
    starts[opener[batch.spaced[opener] & (opens | bracket & titled) & ~shortened]] = True
    starts[batch.doc_first] = True
    starts[np.searchsorted(batch.start, [match.end() for match in _BLANK_LINE.finditer(batch.text)])] = True
    return starts[:-1]
