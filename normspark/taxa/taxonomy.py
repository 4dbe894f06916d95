"""The tree of taxa, as arrays indexed by NCBI's tax id. Id 0 stands for no taxon."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

PREFIX = "NCBITaxon:"
NO_TAXON = 0
BACTERIA, ARCHAEA, FUNGI, VIRUSES = 2, 2157, 4751, 10239


class Level(IntEnum):
    HIGHER = 0
    GENUS = 1
    SPECIES = 2
    BELOW_SPECIES = 3


@dataclass(frozen=True)
class Taxonomy:
    """Taxa are stored in preorder, from row 1, so a taxon's descendants are the rows that follow it.

    Every method takes tax ids, in arrays that broadcast. A merged id counts as the id that replaced it.
    """

    row_of: np.ndarray  # by tax id; 0 for an id that is not in use
    ids: np.ndarray
    parent_ids: np.ndarray
    species_ids: np.ndarray
    stop: np.ndarray  # one past the row of the last descendant
    level: np.ndarray
    names: pa.Array

    def rows(self, ids: ArrayLike) -> np.ndarray:
        # The first and the last entry are 0, so clipping sends every id out of range there.
        return self.row_of.take(np.asarray(ids, np.int64), mode="clip")

    def current(self, ids: ArrayLike) -> np.ndarray:
        return self.ids[self.rows(ids)]

    def parents(self, ids: ArrayLike) -> np.ndarray:
        return self.parent_ids[self.rows(ids)]

    def species(self, ids: ArrayLike) -> np.ndarray:
        """The species of a strain or subspecies; any other taxon stays itself."""
        return self.species_ids[self.rows(ids)]

    def levels(self, ids: ArrayLike) -> np.ndarray:
        return self.level[self.rows(ids)]

    def sizes(self, ids: ArrayLike) -> np.ndarray:
        """How many taxa lie at or under each."""
        rows = self.rows(ids)
        return self.stop[rows] - rows

    def is_under(self, ids: ArrayLike, ancestors: ArrayLike) -> np.ndarray:
        """Whether each taxon is the ancestor or descends from it."""
        rows, first = self.rows(ids), self.rows(ancestors)
        return (first <= rows) & (rows < self.stop[first])

    def are_related(self, a: ArrayLike, b: ArrayLike) -> np.ndarray:
        """Whether one of the two is the other, or an ancestor of it."""
        return self.is_under(a, b) | self.is_under(b, a)

    def are_microbes(self, ids: ArrayLike) -> np.ndarray:
        return np.logical_or.reduce(
            [self.is_under(ids, each) for each in (BACTERIA, ARCHAEA, FUNGI, VIRUSES)]
        )

    def labels(self, ids: ArrayLike) -> pa.Array:
        """Scientific names; null for an unknown id."""
        rows = self.rows(ids)
        return self.names.take(pa.array(rows, mask=rows == 0))

    def merged(self) -> np.ndarray:
        """The ids that others have replaced."""
        used = np.flatnonzero(self.row_of)
        return used[self.current(used) != used]


def curies(ids: np.ndarray) -> pa.Array:
    """`NCBITaxon:9606` for 9606; null for no taxon."""
    return pc.binary_join_element_wise(PREFIX, pa.array(ids, mask=ids == NO_TAXON).cast(pa.string()), "")


def tax_id(text: str) -> int:
    """The number in an id as corpora write it: `9606`, `NCBITaxon:9606` or `species:ncbi:9606`."""
    number = text.rpartition(":")[2]
    return int(number) if number.isdecimal() and len(number) < 10 else NO_TAXON
