"""Mentions as ranges of a batch's tokens."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.arrays import ranges
from normspark.kernel import kernel


@dataclass(frozen=True)
class Spans:
    """Tokens `first` up to `stop`, less those from `gap_first` up to `gap_stop`.

    A gap lets "soil and water samples" hold "soil samples". With no gap, both its ends equal `stop`.
    """

    first: np.ndarray
    stop: np.ndarray
    gap_first: np.ndarray
    gap_stop: np.ndarray

    @classmethod
    def of(cls, first: np.ndarray, stop: np.ndarray) -> Spans:
        """Spans with no gap."""
        first, stop = np.asarray(first, np.int64), np.asarray(stop, np.int64)
        return cls(first, stop, stop, stop)

    @classmethod
    def concat(cls, *parts: Spans) -> Spans:
        return cls(*map(np.concatenate, zip(*(part.columns for part in parts), strict=True)))

    @property
    def columns(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        return self.first, self.stop, self.gap_first, self.gap_stop

    @property
    def has_gap(self) -> np.ndarray:
        return self.gap_first < self.gap_stop

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: np.ndarray | slice) -> Spans:
        return Spans(self.first[rows], self.stop[rows], self.gap_first[rows], self.gap_stop[rows])

    def where(self, keep: np.ndarray, others: Spans) -> Spans:
        """These spans where `keep` holds, and the others' elsewhere."""
        return Spans(*(np.where(keep, a, b) for a, b in zip(self.columns, others.columns, strict=True)))

    def tokens(self) -> tuple[np.ndarray, np.ndarray]:
        """Every token of every span, in order, as (span, token)."""
        span, token = ranges(self.first, self.stop)
        outside_gap = (token < self.gap_first[span]) | (token >= self.gap_stop[span])
        return span[outside_gap], token[outside_gap]

    def without_overlaps(self, priority: np.ndarray | None = None) -> np.ndarray:
        """Rows, in text order, that overlap no row of higher priority. By default the longest wins."""
        length = self.stop - self.first
        order = np.lexsort((self.first, -length) if priority is None else (self.first, -length, -priority))
        kept = np.flatnonzero(_claim_tokens(self.first, self.stop, order, int(self.stop.max(initial=0))))
        return kept[np.argsort(self.first[kept], kind="stable")]

    def position_codes(self, token_count: int) -> np.ndarray:
        """For each token: 0 outside, 1 first, 2 inside, 3 last, 4 alone. The spans must not overlap."""
        codes = np.zeros(token_count, np.int32)
        codes[self.tokens()[1]] = 2
        codes[self.first] = 1
        codes[self.stop - 1] = np.where(self.stop - self.first == 1, 4, 3)
        return codes


@kernel
def _claim_tokens(first: np.ndarray, stop: np.ndarray, order: np.ndarray, token_count: int) -> np.ndarray:
    taken = np.zeros(token_count, np.bool_)
    kept = np.zeros(len(first), np.bool_)
    for row in order:
        kept[row] = True
        for token in range(first[row], stop[row]):
            kept[row] &= not taken[token]
        if kept[row]:
            for token in range(first[row], stop[row]):
                taken[token] = True
    return kept
