"""A batch of texts, tokenised once for all models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from normspark.arrays import offsets_of
from normspark.kernel import kernel
from normspark.text.abbreviations import Abbreviations
from normspark.text.forms import Form
from normspark.text.sentences import sentence_starts
from normspark.text.spans import Spans
from normspark.text.tokens import SYMBOL, code_points, tokenise
from normspark.text.words import Words

T = TypeVar("T")


class Batch:
    """The texts laid end to end, with one array per property of their tokens."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._written = " ".join(texts)
        # Models read typesetters' hyphens and no-break spaces as plain ones, which moves no offset.
        self.text = self._written.replace("\u2010", "-").replace("\u2011", "-").replace("\xa0", " ")
        self.chars = code_points(self.text)
        # Document d starts at character doc_start[d] and at token doc_first[d]; both have one more item.
        self.doc_start = offsets_of(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
        self.start, self.end, self.word, example, kind = tokenise(self.chars)
        self.doc_first = np.searchsorted(self.start, self.doc_start.astype(np.int32))
        self.doc = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(self.doc_first))
        start = self.start[example]
        self.words = Words(self.slices(start, self.end[example]), kind, self.chars[start])
        self._results: dict[Any, Any] = {}

    def __len__(self) -> int:
        """The number of documents."""
        return len(self.doc_start) - 1

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, *error: object) -> None:
        """Free the arrays now: cached parts refer back to the batch, which would wait for the collector."""
        vars(self).clear()

    def once(self, compute: Callable[[Batch], T]) -> T:
        """`compute(self)`, shared by all who ask with the same function, or the same object's method."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        return self._results[compute]

    @cached_property
    def spaced(self) -> np.ndarray:
        """Whether white space, or nothing, comes before each token."""
        spaced = np.ones(len(self.start), bool)
        np.greater(self.start[1:], self.end[:-1], out=spaced[1:])
        return spaced

    @cached_property
    def joined(self) -> np.ndarray:
        """Whether each token continues a word, as the 53 of "p53" does; then one more item, false."""
        wordlike = (self.words.kind != SYMBOL)[self.word]
        joined = np.zeros(len(self.start) + 1, bool)
        joined[1:-1] = wordlike[1:] & wordlike[:-1] & ~self.spaced[1:]
        return joined

    @cached_property
    def sentence_first(self) -> np.ndarray:
        """Sentence s is the tokens from `sentence_first[s]` up to `sentence_first[s + 1]`."""
        return np.append(np.flatnonzero(sentence_starts(self)), len(self.start))

    @cached_property
    def sentence(self) -> np.ndarray:
        """Each token's sentence."""
        sizes = np.diff(self.sentence_first)
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    @cached_property
    def abbreviations(self) -> Abbreviations:
        return Abbreviations(self)

    def documents(self) -> Spans:
        """Each document as one span, for batches of names. A blank document gives an empty span."""
        return Spans.of(self.doc_first[:-1], self.doc_first[1:])

    def spans(self, doc: Sequence[int] | np.ndarray, fragments: Sequence[Sequence[tuple[int, int]]]) -> Spans:
        """The tokens that marked mentions touch, given each one's document and (start, end) pieces.

        Of several gaps the widest is kept. A mention of nothing but white space gives an empty span.
        """
        bounds = np.array([_bounds(pieces) for pieces in fragments], np.int64).reshape(-1, 4)
        start, end, gap_start, gap_end = (bounds.T + self.doc_start[np.asarray(doc, np.int64)]).astype(
            np.int32
        )
        first = np.searchsorted(self.end, start, "right")
        stop = np.maximum(first, np.searchsorted(self.start, end))
        gap_first, gap_stop = (
            np.searchsorted(self.start, gap_start),
            np.searchsorted(self.end, gap_end, "right"),
        )
        has_gap = (first < gap_first) & (gap_first < gap_stop) & (gap_stop < stop)
        return Spans(first, stop, gap_first, gap_stop).where(has_gap, Spans.of(first, stop))

    def is_whole(self, spans: Spans) -> np.ndarray:
        """Whether each span starts and ends at the edge of a word, unlike the "IL" of "IL2"."""
        return ~self.joined[spans.first] & ~self.joined[spans.stop]

    def texts(self, spans: Spans) -> list[str]:
        """The text of each span, with a space for its gap."""
        texts = self.slices(self.start[spans.first], self.end[spans.gap_first - 1])
        rows = np.flatnonzero(spans.has_gap)
        rests = self.slices(self.start[spans.gap_stop[rows]], self.end[spans.stop[rows] - 1])
        for row, rest in zip(rows.tolist(), rests, strict=True):
            texts[row] += " " + rest
        return texts

    def keys(self, spans: Spans, form: Form) -> np.ndarray:
        """A 64-bit key for each span, equal for the same name under the form; 0 for no name."""
        return _span_keys(*spans.columns, self.word, *self.words.pieces(form))

    def slices(self, start: np.ndarray, end: np.ndarray) -> list[str]:
        return _slices(self.text, start, end)

    def quotes(self, start: np.ndarray, end: np.ndarray) -> list[str]:
        """Slices exactly as they were written, for output."""
        return _slices(self._written, start, end)


def _slices(text: str, start: np.ndarray, end: np.ndarray) -> list[str]:
    return [text[a:b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]


def _bounds(fragments: Sequence[tuple[int, int]]) -> tuple[int, int, int, int]:
    """The start and end of a mention, then of its widest gap."""
    pieces = sorted(fragments)
    end = max(piece[1] for piece in pieces)
    gaps = [(left[1], right[0]) for left, right in pairwise(pieces)]
    return pieces[0][0], end, *max(gaps, key=lambda gap: gap[1] - gap[0], default=(end, end))


@kernel
def _span_keys(
    first: np.ndarray,
    stop: np.ndarray,
    gap_first: np.ndarray,
    gap_stop: np.ndarray,
    word: np.ndarray,
    hashes: np.ndarray,
    shifts: np.ndarray,
) -> np.ndarray:
    keys = np.zeros(len(first), np.uint64)
    for span in range(len(first)):
        for token in range(first[span], stop[span]):
            if not gap_first[span] <= token < gap_stop[span]:
                keys[span] = keys[span] * shifts[word[token]] + hashes[word[token]]
    return keys
