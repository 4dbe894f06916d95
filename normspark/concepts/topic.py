"""The documents that are on a model's topic. A tagger trained on microbiology is wrong about much else."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.text.batch import Batch


@dataclass(frozen=True, eq=False)
class Topic:
    pattern: str  # a document is on the topic if this regular expression is found in one of its words

    def documents(self, batch: Batch) -> np.ndarray:
        """A mask of the batch's documents."""
        words = pa.array(batch.words.folded, pa.string())
        telling = pc.match_substring_regex(words, self.pattern, ignore_case=True).to_numpy(
            zero_copy_only=False
        )
        return np.bincount(batch.doc[telling[batch.word]], minlength=len(batch)) > 0

    def part(self, batch: Batch) -> tuple[Batch, np.ndarray]:
        """A batch of the documents on the topic, and how far each one's tokens have moved towards the start."""
        docs = np.flatnonzero(batch.once(self.documents))
        part = Batch(batch.slices(batch.doc_start[docs], batch.doc_start[docs + 1] - 1))
        return part, batch.doc_first[docs] - part.doc_first[:-1]
