"""Mentions of taxa in columns, each with the kind of evidence that it rests on."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum, auto

import numpy as np

from normspark.arrays import positions
from normspark.groups import pair_keys
from normspark.text.batch import Batch
from normspark.text.spans import Spans


class Evidence(IntEnum):
    """In lower case, these are the values of the `method` column."""

    SCIENTIFIC_NAME = 0  # Escherichia coli; hepatitis C virus
    UNINOMIAL = auto()  # Listeria; Enterobacteriaceae
    COMMON_NAME = auto()  # mice
    VERNACULAR = auto()  # lactobacilli
    ADJECTIVE = auto()  # murine; staphylococcal
    ACRONYM = auto()  # HCV, where the document does not define it
    EXAMPLE = auto()  # a name from the user's table
    DEFINED_ACRONYM = auto()  # hepatitis C virus (HCV)
    STRAIN = auto()  # E. coli O157:H7; ATCC 11775
    SPELLED_OUT = auto()  # E. coli, in a document with Escherichia coli
    GENUS_NAMED = auto()  # E. coli, in a document with Escherichia
    BEST_KNOWN = auto()  # E. coli, in a document with neither
    RESPELLED = auto()  # Helicobactor pylori
    UNLISTED = auto()  # a species that the taxonomy lacks; its taxon is its genus, if that is known
    GLOSSED = auto()  # mice, in a document with "white-footed mice (Peromyscus leucopus)"
    CONFIRMED = auto()  # Cancer, in a document with Cancer pagurus
    DOUBTFUL = auto()  # Cancer, elsewhere
    # For given spans only.
    GIVEN_NAME = auto()  # the span is a doubtful name, or a name in unusual case
    GENUS = auto()  # the genus of a species that the taxonomy lacks
    SAME_DESIGNATION = auto()  # FH1, in a document with Lactobacillus casei FH1
    NEAREST = auto()  # the span holds no name, so the nearest mention's taxon
    NO_NAME = auto()
    # Never rows.
    CUE_WORD = auto()  # patient
    CELL_LINE = auto()  # HeLa cells
    BLOCKED = auto()  # computer mouse


@dataclass(frozen=True)
class Mentions:
    first: np.ndarray
    stop: np.ndarray
    taxon: np.ndarray
    evidence: np.ndarray
    share: np.ndarray  # the chance of this taxon among those that go by the name

    @classmethod
    def of(
        cls, spans: Spans, taxon: np.ndarray, evidence: np.ndarray | int, share: np.ndarray | float = 1.0
    ) -> Mentions:
        size = len(spans)
        columns = np.full(size, taxon, np.int32), np.full(size, evidence, np.int8), np.full(size, share)
        return cls(spans.first, spans.stop, *columns)

    @classmethod
    def concat(cls, *parts: Mentions) -> Mentions:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: np.ndarray | slice) -> Mentions:
        return Mentions(*(column[rows] for column in vars(self).values()))

    @property
    def spans(self) -> Spans:
        return Spans.of(self.first, self.stop)

    @property
    def are_rows(self) -> np.ndarray:
        return self.evidence < Evidence.CUE_WORD

    def rest_on(self, *kinds: Evidence) -> np.ndarray:
        chosen = np.zeros(len(Evidence), bool)
        chosen[list(kinds)] = True
        return chosen[self.evidence]

    def marked(self, where: np.ndarray, evidence: Evidence) -> Mentions:
        return replace(self, evidence=np.where(where, np.int8(evidence), self.evidence))

    def moved_to(self, spans: Spans, evidence: Evidence) -> Mentions:
        """Other spans that stand for the same taxa. What is unlisted stays so."""
        unlisted = self.rest_on(Evidence.UNLISTED)
        return Mentions.of(spans, self.taxon, evidence, self.share).marked(unlisted, Evidence.UNLISTED)

    def longest(self) -> Mentions:
        """In text order and without overlaps. A doubtful name yields; of equal spans the first stays."""
        return self[self.spans.without_overlaps((self.evidence != Evidence.DOUBTFUL).astype(np.int8))]


def in_same_document(
    batch: Batch, tokens: np.ndarray, keys: np.ndarray, other_tokens: np.ndarray, other_keys: np.ndarray
) -> np.ndarray:
    """For each token and its key, the first of the others that has this key in this document, or -1."""
    known, first = np.unique(pair_keys(other_keys, batch.doc[other_tokens]), return_index=True)
    return np.append(first, -1)[positions(known, pair_keys(keys, batch.doc[tokens]))]


def neighbours(batch: Batch, tokens: np.ndarray, step: int) -> list[str]:
    """The folded word that stands `step` tokens from each; empty past the edge of its document."""
    others = np.clip(tokens + step, 0, len(batch.word) - 1)
    inside = (others == tokens + step) & (batch.doc[others] == batch.doc[tokens])
    folded = batch.words.folded
    return [folded[word] if word >= 0 else "" for word in np.where(inside, batch.word[others], -1).tolist()]
