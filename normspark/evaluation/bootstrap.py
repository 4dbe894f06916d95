"""A figure with its confidence interval. Documents are resampled, since their mentions are correlated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

RESAMPLES = 1000


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


@dataclass(frozen=True)
class Score:
    """`formula` applied to the column totals of `counts`, which has a row for each document."""

    counts: Sequence[Sequence[float]]
    formula: Callable[..., float] = ratio

    @property
    def value(self) -> float:
        return float(self.formula(*np.sum(self.counts, axis=0))) if self.counts else 0.0

    def interval(self) -> tuple[float, float]:
        """The 95% percentile bootstrap interval; seeded, so the same counts give the same interval."""
        if not self.counts:
            return 0.0, 0.0
        counts, random = np.array(self.counts), np.random.default_rng(0)
        values = [self.formula(*random.choice(counts, len(counts)).sum(axis=0)) for _ in range(RESAMPLES)]
        low, high = np.percentile(values, [2.5, 97.5])
        return float(low), float(high)

    def __str__(self) -> str:
        low, high = self.interval()
        return f"{self.value:.3f} ({low:.3f} to {high:.3f})"
