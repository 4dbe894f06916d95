"""Lay a taxdump's nodes out as a `Taxonomy`, one depth at a time."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark.errors import InputError
from normspark.formats.taxdump import REMEDY, Taxdump
from normspark.taxa.taxonomy import NO_TAXON, Level, Taxonomy

MAX_TAX_ID = 100_000_000  # arrays are indexed by id; NCBI's ids are under 4 million
MAX_DEPTH = 200  # NCBI's longest lineage has about 40 taxa


def build_taxonomy(dump: Taxdump) -> Taxonomy:
    taxa, old, new = (
        column.to_numpy() for column in (dump.nodes["taxon"], dump.merged["old"], dump.merged["new"])
    )
    parent = _parents_by_id(dump, np.concatenate([taxa, old, new, dump.nodes["parent"].to_numpy()]))
    layers = _layers(dump, parent)
    row_of, size = _preorder(parent, layers)
    level, species = _levels(dump, parent, layers)

    ids = np.zeros(len(taxa) + 1, np.int32)
    ids[row_of[taxa]] = taxa
    stop = row_of[ids] + size[ids]
    stop[0] = 0
    row_of[old] = np.where(row_of[old] == 0, row_of[new], row_of[old])
    return Taxonomy(row_of, ids, parent[ids], species[ids], stop, level[ids], _scientific_names(dump, ids))


def _parents_by_id(dump: Taxdump, used: np.ndarray) -> np.ndarray:
    if not len(dump.nodes) or used.min() < 1 or used.max() > MAX_TAX_ID:
        raise InputError(f"{dump.path}: tax ids must run from 1 to at most {MAX_TAX_ID:,}; {REMEDY}")
    taxa, parents = dump.nodes["taxon"].to_numpy(), dump.nodes["parent"].to_numpy()
    parent = np.zeros(used.max() + 2, np.int32)
    parent[taxa] = np.where(parents == taxa, NO_TAXON, parents)
    return parent


def _layers(dump: Taxdump, parent: np.ndarray) -> list[np.ndarray]:
    """The taxa at each depth, from the root down, with siblings together."""
    waiting = np.flatnonzero(np.bincount(dump.nodes["taxon"].to_numpy()))
    if len(waiting) < len(dump.nodes):
        raise InputError(f"{dump.path}, nodes.dmp: a taxon is listed twice; {REMEDY}")
    placed = np.arange(len(parent)) == NO_TAXON
    layers: list[np.ndarray] = []
    while len(waiting):
        ready = placed[parent[waiting]]
        if not ready.any() or len(layers) == MAX_DEPTH:
            raise InputError(f"{dump.path}, nodes.dmp: taxon {waiting[0]} does not lead to a root; {REMEDY}")
        layer, waiting = waiting[ready], waiting[~ready]
        layers.append(layer[np.argsort(parent[layer], kind="stable")])
        placed[layer] = True
    return layers


def _preorder(parent: np.ndarray, layers: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each taxon's row, and the size of its subtree."""
    size = np.ones(len(parent), np.int32)
    for layer in reversed(layers):
        np.add.at(size, parent[layer], size[layer])
    row = np.zeros(len(parent), np.int32)
    for layer in layers:
        parents = parent[layer]
        before = np.cumsum(size[layer]) - size[layer]
        under_elder_siblings = before - before[np.searchsorted(parents, parents)]
        row[layer] = row[parents] + 1 + under_elder_siblings
    return row, size


def _levels(dump: Taxdump, parent: np.ndarray, layers: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each taxon's `Level` and species. Strains have gone by several ranks, so their place decides."""
    level = np.full(len(parent), Level.HIGHER, np.int8)
    for rank in Level.GENUS, Level.SPECIES:
        level[dump.nodes.filter(pc.field("rank") == rank.name.lower())["taxon"].to_numpy()] = rank
    species = np.arange(len(parent), dtype=np.int32)
    for layer in layers:
        below = layer[level[parent[layer]] >= Level.SPECIES]
        level[below] = Level.BELOW_SPECIES
        species[below] = species[parent[below]]
    return level, species


def _scientific_names(dump: Taxdump, ids: np.ndarray) -> pa.Array:
    scientific = dump.names.filter(pc.field("name_class") == "scientific name")
    names = scientific["name"].take(pc.index_in(ids, scientific["taxon"])).combine_chunks()
    if names.null_count > 1:
        nameless = ids[names.is_null().to_numpy(zero_copy_only=False)][1]
        raise InputError(f"{dump.path}, names.dmp: taxon {nameless} has no scientific name; {REMEDY}")
    return names.fill_null("")
