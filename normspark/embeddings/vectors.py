"""Word vectors, together with the preprocessing that they were trained with."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from normspark.arrays import positions
from normspark.text.batch import Batch
from normspark.text.preprocess import Preprocessor
from normspark.text.words import string_keys

UNKNOWN, DROPPED = -1, -2


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Row `r` of `vectors` belongs to `terms[r]`. Rows go from the most frequent term to the least."""

    preprocessor: Preprocessor
    terms: pa.Array
    counts: np.ndarray  # occurrences in the corpus
    vectors: np.ndarray
    keys: np.ndarray  # the terms' hashes, sorted
    key_row: np.ndarray

    @classmethod
    def build(
        cls, preprocessor: Preprocessor, terms: list[str], counts: np.ndarray, vectors: np.ndarray
    ) -> WordVectors:
        """From terms in order of falling frequency; of equal terms the first is the one looked up."""
        keys, key_row = np.unique(string_keys(terms), return_index=True)
        counts, vectors = np.asarray(counts, np.int64), np.ascontiguousarray(vectors, np.float32)
        return cls(
            preprocessor, pa.array(terms, pa.string()), counts, vectors, keys, key_row.astype(np.int32)
        )

    def __len__(self) -> int:
        return len(self.vectors)

    def rows(self, batch: Batch) -> np.ndarray:
        """Each token's row, or UNKNOWN, or DROPPED where preprocessing removes the token."""
        terms, term = self.preprocessor.terms(batch)
        return np.append(self.term_rows(terms), np.int32(DROPPED))[term]

    def term_rows(self, terms: list[str]) -> np.ndarray:
        """The row of each preprocessed term, or UNKNOWN."""
        at = positions(self.keys, string_keys(terms))
        return np.where(at < 0, np.int32(UNKNOWN), self.key_row[at])
