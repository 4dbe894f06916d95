"""The `concepts` and `ancestors` tables of one model."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from normspark import tables
from normspark.arrays import members, offsets_of, run_starts
from normspark.model import Vocabulary

_ANCESTORS_AT_ONCE = 8192  # bounds memory: the taxonomy's closure has tens of millions of rows
_ROW_GROUP = 131_072


def write_concepts(vocabulary: Vocabulary, model: str, path: Path) -> None:
    concepts = vocabulary.concepts.sort_by("concept_id")
    for name, value in {"model": model, "vocabulary": _fingerprint(vocabulary)}.items():
        concepts = concepts.append_column(name, pa.repeat(value, len(concepts)))
    concepts = concepts.select(tables.CONCEPTS.names).cast(tables.CONCEPTS)
    pq.write_table(concepts, path, compression="zstd", row_group_size=_ROW_GROUP)


def write_ancestors(vocabulary: Vocabulary, model: str, path: Path) -> None:
    """Sorted by ancestor, since a roll-up asks for everything under one concept."""
    ids = vocabulary.concepts["concept_id"].combine_chunks().sort()
    # An ontology's edges may go on above the root that the model was trained for.
    edges = pa.table(
        {name: pc.index_in(vocabulary.parents[name], ids) for name in ("concept_id", "parent_id")}
    )
    child, parent = (column.to_numpy() for column in edges.drop_null().columns)
    repeated = ["ancestor_id", "distance", "model"]
    with pq.ParquetWriter(path, tables.ANCESTORS, compression="zstd", use_dictionary=repeated) as writer:
        for ancestor, concept, distance in closure(len(ids), child, parent, _ANCESTORS_AT_ONCE):
            for first in range(0, len(concept), _ROW_GROUP):
                rows = slice(first, first + _ROW_GROUP)
                columns = [ids.take(concept[rows]), ids.take(ancestor[rows]), distance[rows]]
                writer.write(pa.table([*columns, pa.repeat(model, len(columns[0]))], schema=tables.ANCESTORS))


def closure(
    count: int, child: np.ndarray, parent: np.ndarray, at_once: int
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Each (ancestor, concept, shortest distance) of an acyclic graph, in order, some ancestors at a time."""
    children = child[np.argsort(parent, kind="stable")]
    offsets = offsets_of(np.bincount(parent, minlength=count))
    for first in range(0, count, at_once):
        # A pair is one integer, `ancestor * count + concept`; level d holds the pairs d steps apart.
        levels = [np.arange(first, min(first + at_once, count)) * (count + 1)]
        while len(levels[-1]):
            ancestor, concept = np.divmod(levels[-1], count)
            owner, edge = members(offsets, concept)
            below = np.sort(ancestor[owner] * count + children[edge])
            levels.append(below[run_starts(below)])
        pairs = np.concatenate(levels)
        distance = np.repeat(np.arange(len(levels), dtype=np.int32), list(map(len, levels)))
        order = np.argsort(pairs, kind="stable")
        shortest = order[run_starts(pairs[order])]
        ancestor, concept = np.divmod(pairs[shortest], count)
        yield ancestor, concept, distance[shortest]


def _fingerprint(vocabulary: Vocabulary) -> str:
    digest = hashlib.sha256()
    for table in (vocabulary.concepts.select(["concept_id", "label"]), vocabulary.parents):
        for batch in table.sort_by([(name, "ascending") for name in table.column_names]).to_batches(
            _ROW_GROUP
        ):
            lines = pc.binary_join_element_wise(*batch.columns, "\n", "\t", null_handling="replace")
            digest.update("".join(lines.to_pylist()).encode())
    return digest.hexdigest()[:16]
