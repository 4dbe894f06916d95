"""Abbreviations that a document defines as "long form (SF)", after Schwartz and Hearst (2003)."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from normspark.arrays import positions, ranges
from normspark.groups import pair_keys
from normspark.kernel import kernel
from normspark.text.forms import ROMAN
from normspark.text.spans import Spans
from normspark.text.tokens import DIGIT, LETTER, SYMBOL, UPPER

if TYPE_CHECKING:
    from normspark.text.batch import Batch

MAX_SHORT_TOKENS = 7
MAX_SHORT_LENGTH = 12


class Abbreviations:
    """Definition `i` gives `short[i]` the meaning `long[i]` throughout its document."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        short = _short_forms(batch)
        chars, offsets = batch.words.spelled
        limit = batch.sentence_first[batch.sentence[short.first]]
        first = _long_form_starts(short.first, short.stop, limit, batch.word, batch.spaced, chars, offsets)
        self.short = short[first >= 0]
        self.long = Spans.of(first, short.first - 1)[first >= 0]

        # A short form defined in the plural, "lipopolysaccharides (LPSs)", is used in the singular too.
        texts = batch.texts(self.short)
        others = [text[:-1] if text[-1] == "s" and not text[-2].islower() else text + "s" for text in texts]
        self._spellings = type(batch)(texts + others)
        self._spelling_doc = np.tile(batch.doc[self.short.first], 2)
        keys = pair_keys(self._spellings.keys(self._spellings.documents(), "exact"), self._spelling_doc)
        self._keys, self._spelling = np.unique(keys, return_index=True)

    def definition(self, spans: Spans) -> np.ndarray:
        """For each span, the first definition in its document of which it is the short form, or -1."""
        batch = self._batch
        at = positions(self._keys, pair_keys(batch.keys(spans, "exact"), batch.doc[spans.first]))
        return np.append(self._spelling % max(len(self.short), 1), -1)[at]

    def expand(self, spans: Spans) -> Spans:
        """The spans, with each short form replaced by its long form."""
        if not len(self.long):
            return spans
        definition = self.definition(spans)
        return spans.where(definition < 0, self.long[definition])

    @cached_property
    def uses(self) -> tuple[Spans, np.ndarray]:
        """Every occurrence of a short form, in text order and without overlaps, and its definition."""
        batch, spellings = self._batch, self._spellings
        word_key, whole = batch.words.pieces("exact")[0], spellings.documents()
        opener = spellings.words.pieces("exact")[0][spellings.word[whole.first]]
        order = np.argsort(self._spelling_doc, kind="stable")
        offsets = np.searchsorted(self._spelling_doc[order], np.arange(len(batch) + 1))
        first = _occurrences(opener[order], offsets, batch.doc_first, batch.word, word_key)
        limit = np.minimum(first + MAX_SHORT_TOKENS, batch.doc_first[batch.doc[first] + 1])
        row, last = ranges(first, limit)
        spans = Spans.of(first[row], last + 1)
        spans = spans[batch.is_whole(spans) & (batch.words.pieces("exact")[1][batch.word[last]] != 1)]
        definition = self.definition(spans)
        spans, definition = spans[definition >= 0], definition[definition >= 0]
        kept = spans.without_overlaps()
        return spans[kept], definition[kept]


def _short_forms(batch: Batch) -> Spans:
    """What stands first in a pair of brackets, where it is short and looks like a symbol."""
    kind = batch.words.kind
    marks = np.flatnonzero(batch.words.among("()[];,")[batch.word])
    opens = batch.words.among("([")[batch.word[marks]]
    paired = opens[:-1] & ~opens[1:]
    spans = Spans.of(marks[:-1][paired] + 1, marks[1:][paired])
    spans = spans[(spans.stop > spans.first) & (spans.stop - spans.first <= MAX_SHORT_TOKENS)]
    length = batch.end[spans.stop - 1] - batch.start[spans.first]
    spans = spans[
        (batch.sentence[spans.first - 1] == batch.sentence[spans.stop])
        & (length >= 2)
        & (length <= MAX_SHORT_LENGTH)
        & (kind[batch.word[spans.first]] != SYMBOL)
    ]
    span, token = spans.tokens()
    kinds = np.zeros(len(spans), np.uint8)
    np.bitwise_or.at(kinds, span, kind[batch.word[token]])
    pieces = np.bincount(span, batch.spaced[token] | (token == spans.first[span]), len(spans))
    list_item = batch.words.among(ROMAN)[batch.word[spans.first]]
    symbolic = (kinds & (UPPER | DIGIT) > 0) | (spans.stop - spans.first == 1) & ~list_item
    return spans[(kinds & LETTER > 0) & symbolic & (pieces <= 2)]


@kernel
def _occurrences(
    keys: np.ndarray, offsets: np.ndarray, doc_first: np.ndarray, word: np.ndarray, word_key: np.ndarray
) -> np.ndarray:
    """The tokens whose word has one of their document's keys; a few others slip through the sieve."""
    wanted_in = np.full(4096, -1)
    found, count = np.empty(len(word) + 1, np.int64), 0
    for doc in range(len(offsets) - 1):
        for at in range(offsets[doc], offsets[doc + 1]):
            wanted_in[keys[at] >> np.uint64(52)] = doc
        for token in range(doc_first[doc], doc_first[doc + 1]):
            found[count] = token
            count += wanted_in[word_key[word[token]] >> np.uint64(52)] == doc
    return found[:count]


@kernel
def _long_form_starts(
    first: np.ndarray,
    stop: np.ndarray,
    limit: np.ndarray,
    word: np.ndarray,
    spaced: np.ndarray,
    chars: np.ndarray,
    offsets: np.ndarray,
) -> np.ndarray:
    """Walk left from the bracket, matching the short form's letters backwards; -1 where that fails."""
    starts = np.full(len(first), -1)
    wanted = np.empty(32 * MAX_SHORT_LENGTH, np.uint32)  # folding lengthens: one character can become 18
    for row in range(len(first)):
        left = 0
        for token in range(first[row], stop[row]):
            for at in range(offsets[word[token]], offsets[word[token] + 1]):
                if 48 <= chars[at] <= 57 or 97 <= chars[at] <= 122:
                    wanted[left] = chars[at]
                    left += 1
        size, words_left = left, min(left + 5, 2 * left)
        token, length = first[row] - 2, 0
        while left and words_left and token >= limit[row] and length < 200:
            begin, end = offsets[word[token]], offsets[word[token] + 1]
            for at in range(end - 1, max(begin, end - 200) - 1, -1):
                if left and chars[at] == wanted[left - 1] and (left > 1 or at == begin):
                    left -= 1
            length += end - begin
            if not left and length > size + 1:
                starts[row] = token
            words_left -= spaced[token]
            token -= 1
    return starts
