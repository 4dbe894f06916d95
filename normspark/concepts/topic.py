"""The documents that are on a model's topic. A tagger trained on microbiology is wrong about much else."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.text.batch import Batch
from normspark.text.forms import fold


@dataclass(frozen=True, eq=False)
class Topic:
    pattern: str  # a document is on the topic if one of its folded words matches

    @classmethod
    def of(cls, words: Sequence[str]) -> Topic:
        """From words in which * stands for any letters."""
        return cls("^(" + "|".join(".*".join(map(re.escape, fold(word).split("*"))) for word in words) + ")$")

    def documents(self, batch: Batch) -> np.ndarray:
        """A mask of the batch's documents."""
        words = pa.array(batch.words.folded, pa.string())
        telling = pc.match_substring_regex(words, self.pattern).to_numpy(zero_copy_only=False)
        return np.bincount(batch.doc[telling[batch.word]], minlength=len(batch)) > 0

    def part(self, batch: Batch) -> tuple[Batch, np.ndarray]:
        """A batch of the documents on the topic, and how far back each one's tokens have moved."""
        docs = np.flatnonzero(batch.once(self.documents))
        part = Batch(batch.slices(batch.doc_start[docs], batch.doc_start[docs + 1] - 1))
        return part, batch.doc_first[docs] - part.doc_first[:-1]
