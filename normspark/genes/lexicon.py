"""Every gene and its names, in flat arrays that are memory-mapped. `lexicon_building.py` makes it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.arrays import positions
from normspark.genes.keys import KeyIndex
from normspark.genes.tally import Tally
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.spans import Spans

PREFIX = "NCBIGene:"
LOWER_CASE = 2  # as `letter_case` numbers it
_BAND = re.compile(r"([0-9]{1,2})([pq])([0-9]{1,2})")


class Kind(IntEnum):
    """What a name is to its gene, from the most official to the least."""

    SYMBOL = 0
    FULL_NAME = 1
    SYNONYM = 2
    DESIGNATION = 3
    NONE = 4


@dataclass(frozen=True, eq=False)
class Genes:
    """A row per gene, in order of id. Orthologues form a group, which shares names and publications."""

    ids: np.ndarray
    symbols: pa.Array
    taxon: np.ndarray  # as in gene_info, which may be a strain
    species: np.ndarray
    coding: np.ndarray  # 1 for a protein-coding gene, -1 for a pseudogene or a mere locus, otherwise 0
    symbol_case: np.ndarray
    band: np.ndarray
    name_count: np.ndarray  # a gene gathers names as it is studied, which shows where papers are not counted
    group: np.ndarray
    former_ids: np.ndarray  # sorted
    former_row: np.ndarray  # the gene that replaced each

    def rows(self, ids: np.ndarray) -> np.ndarray:
        """The row of each id, current or replaced, or -1."""
        row = positions(self.ids, ids)
        return np.where(row >= 0, row, np.append(self.former_row, -1)[positions(self.former_ids, ids)])


@dataclass(frozen=True, eq=False)
class Orthologues:
    """Ragged arrays with an item per group."""

    member_offsets: np.ndarray
    members: np.ndarray
    fame: np.ndarray  # log(1 + the papers about its best-studied member)
    word_offsets: np.ndarray
    words: np.ndarray  # the rarest words of the members' full names, as positions in `word_keys`
    word_keys: np.ndarray
    word_weights: np.ndarray  # inverse frequency among the groups
    affinity: Tally  # by pair of groups, the lower first: how far the same papers are about both


@dataclass(frozen=True, eq=False)
class Entries:
    """A row for each key of each name of each gene."""

    index: KeyIndex
    gene: np.ndarray
    kind: np.ndarray
    route: np.ndarray  # EXACT for the name's own key, REORDERED for its bag key, PARTIAL for that less a word
    spelling: np.ndarray


@dataclass(frozen=True, eq=False)
class Gazetteer:
    """The names again, for scanning running text, with what the tagger wants to know of each entry."""

    names: NameIndex
    kind: np.ndarray  # the most official that the name is, with one more item for no entry
    fame: np.ndarray
    family: np.ndarray  # whether FamPlex lists it
    spellings: np.ndarray  # the sorted keys of the names with their case

    def is_spelled(self, batch: Batch, spans: Spans) -> np.ndarray:
        keys, span = np.unique(batch.keys(spans, "exact"), return_inverse=True)  # sorted keys search faster
        return (positions(self.spellings, keys) >= 0)[span]

    def names_family(self, batch: Batch, spans: Spans) -> np.ndarray:
        """Whether each span is a family's name, and no gene's official one."""
        entry = self.names.lookup(batch, spans)
        return self.family[entry] & (self.kind[entry] >= Kind.SYNONYM)


@dataclass(frozen=True, eq=False)
class Lexicon:
    genes: Genes
    orthologues: Orthologues
    entries: Entries
    gazetteer: Gazetteer
    species: np.ndarray  # those that have genes here, from the one with most


def curies(ids: np.ndarray, missing: np.ndarray | None = None) -> pa.Array:
    return pc.binary_join_element_wise(PREFIX, pa.array(ids, mask=missing).cast(pa.string()), "")


def band_code(location: str) -> int:
    """A number for the band of a place such as 17p13.1, or 0."""
    band = _BAND.match(location)
    return (2 * int(band[1]) + (band[2] == "q")) * 100 + int(band[3]) if band else 0


def letter_case(name: str) -> int:
    """The convention that a symbol follows: 0 for TP53, 1 for Trp53, 2 for tp53, 3 for anything else."""
    return [name.isupper(), name == name.capitalize(), name.islower(), True].index(True)
