"""Index the gathered genes and names into a lexicon."""

from collections.abc import Set
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, triu

from normspark.arrays import offsets_of, positions
from normspark.formats.famplex import read_family_names
from normspark.formats.ncbi_gene import read_gene_history
from normspark.genes.gene_sources import (
    gene_names,
    orthologue_groups,
    orthologue_pairs,
    papers_on,
    read_genes,
)
from normspark.genes.keys import KEY, KeyIndex, bag_key, compact_key, parts, spelling, telling
from normspark.genes.lexicon import (
    Entries,
    Gazetteer,
    Genes,
    Kind,
    Lexicon,
    Orthologues,
    band_code,
    letter_case,
)
from normspark.genes.settings import GeneSettings
from normspark.genes.tally import Tally
from normspark.genes.variants import Route
from normspark.groups import Groups, pair_keys
from normspark.taxa.taxonomy import Taxonomy
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.words import string_keys

_ENTRIES_PER_SPECIES = 8  # of one key, on average: a name that more genes share says nothing
_WORDS_PER_GROUP = 32
_PARTIAL_RIVALS = 3
_FOCUSED = 0.5  # the weight of a paper on ten genes
_CHUNK = 200_000


def build_lexicon(settings: GeneSettings, taxonomy: Taxonomy | None, unseen: Set[str]) -> Lexicon:
    """Papers with the `unseen` PMIDs do not count towards a gene's fame."""
    table = read_genes(settings.gene_info, taxonomy)
    taxa = pc.unique(table["taxon"]).to_pylist()
    history = read_gene_history(settings.history, taxa) if settings.history else None
    names = gene_names(table, history, settings.swissprot)
    pairs = orthologue_pairs(table, settings.orthologs)
    genes = _genes(table, names, orthologue_groups(table["species"].to_numpy(), pairs), history)
    fame = np.zeros(genes.group.max() + 1, np.float32)
    papers = papers_on(table, settings.gene2pubmed, unseen)
    own_fame = np.log1p(papers.sum(axis=0))
    np.maximum.at(fame, genes.group, own_fame)
    # A second copy of a gene is left out of the group, but has some of its fame.
    copies = pairs[:, fame[genes.group[pairs[1]]] == 0]
    np.maximum.at(fame, genes.group[copies[1]], own_fame[copies[0]] / 2)

    row = names["gene"].to_numpy()
    # Where a key has too many entries, the first are kept.
    names = names.take(np.lexsort((names["kind"].to_numpy(), -genes.coding[row], -fame[genes.group[row]])))
    group = genes.group[names["gene"].to_numpy()]
    species, sizes = np.unique(genes.species, return_counts=True)
    families = read_family_names(settings.famplex) if settings.famplex else []
    return Lexicon(
        genes,
        _orthologues(genes, names, fame, _affinity(papers, genes.group)),
        _entries(names, group, fame[group] > 0, _ENTRIES_PER_SPECIES * max(len(species), 4)),
        _gazetteer(names, fame[group], families),
        species[np.argsort(-sizes, kind="stable")],
    )


def without_species(lexicon: Lexicon, species: int) -> Lexicon:
    """The lexicon as if one species had none, for learning what such a species' genes look like."""
    kept, index, groups = lexicon.genes.species != species, lexicon.entries.index, lexicon.orthologues
    entry_offsets, rows = _filtered(index.offsets, index.rows, kept[lexicon.entries.gene[index.rows]])
    member_offsets, members = _filtered(groups.member_offsets, groups.members, kept[groups.members])
    return replace(
        lexicon,
        orthologues=replace(groups, member_offsets=member_offsets, members=members),
        entries=replace(lexicon.entries, index=KeyIndex(index.keys, entry_offsets, rows)),
        species=lexicon.species[lexicon.species != species],
    )


def _filtered(offsets: np.ndarray, items: np.ndarray, keep: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return offsets_of(keep)[offsets].astype(offsets.dtype), items[keep]


def _genes(table: pa.Table, names: pa.Table, group: np.ndarray, history: pa.Table | None) -> Genes:
    ids, kind = table["gene"].to_numpy(), table["type"].fill_null("protein-coding").to_numpy()
    former = row = np.empty(0, np.int64)
    if history:
        history = history.sort_by("former")
        former, row = history["former"].to_numpy(), positions(ids, history["gene"].to_numpy())
    return Genes(
        ids=ids,
        symbols=table["symbol"].combine_chunks(),
        taxon=table["taxon"].to_numpy().astype(np.int32),
        species=table["species"].to_numpy().astype(np.int32),
        coding=(kind == "protein-coding").astype(np.int8) - np.isin(kind, ["pseudo", "unknown"]),
        symbol_case=np.array([letter_case(symbol) for symbol in table["symbol"].to_pylist()], np.int8),
        name_count=np.bincount(names["gene"].to_numpy(), minlength=len(ids)).astype(np.int16),
        band=np.array([band_code(place or "") for place in table["location"].to_pylist()], np.int16),
        group=group,
        former_ids=former[row >= 0],
        former_row=row[row >= 0],
    )


def _entries(names: pa.Table, group: np.ndarray, studied: np.ndarray, limit: int) -> Entries:
    encoded = names["name"].combine_chunks().dictionary_encode()
    texts, text = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    keys = np.array([(compact_key(name), bag_key(name)) for name in map(parts, texts)], KEY)
    keys[keys[:, 0] == keys[:, 1], 1] = b""
    name, route = np.nonzero(keys[text] != b"")
    whole = keys[text[name], route]
    partial_name, partial = _partial_keys(texts, text, group, studied, whole)
    name, route = np.append(name, partial_name), np.append(route, np.full(len(partial), Route.PARTIAL))
    return Entries(
        index=KeyIndex.build(np.append(whole, partial), np.arange(len(name)), limit),
        gene=names["gene"].to_numpy()[name].astype(np.int32),
        kind=names["kind"].to_numpy()[name],
        route=route.astype(np.int8),
        spelling=np.array([spelling(each) for each in texts], np.uint32)[text[name]],
    )


def _partial_keys(
    texts: list[str], text: np.ndarray, group: np.ndarray, studied: np.ndarray, whole: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The studied genes' names less a word, as (name, key), where few genes share what is left."""
    name = Groups(text, group).first
    found = []
    for row in name[studied[name]].tolist():
        words = telling(parts(texts[text[row]])) if " " in texts[text[row]] else []
        if 3 <= len(words) <= 6:
            found += [(row, bag_key(words[:at] + words[at + 1 :])) for at in range(len(words))]
    entries = np.array(found, [("name", "i8"), ("key", KEY)])
    key = np.unique(entries["key"], return_inverse=True)[1]
    once = Groups(key, group[entries["name"]]).first
    entries = entries[once[Groups(key[once]).sum() <= _PARTIAL_RIVALS]]
    entries = entries[positions(np.sort(whole), entries["key"]) < 0]
    return entries["name"], entries["key"]


def _affinity(papers: csr_array, group: np.ndarray) -> Tally:
    """The cosine between the papers of two groups, counting only papers on a few genes."""
    membership = csr_array((np.ones(len(group)), (np.arange(len(group)), group)))
    about = ((papers >= _FOCUSED) @ membership > 0).astype(np.float32)
    shared, own = triu(about.T @ about, k=1), about.sum(axis=0)
    return Tally.count(
        pair_keys(shared.row, shared.col), shared.data / np.sqrt(own[shared.row] * own[shared.col])
    )


def _orthologues(genes: Genes, names: pa.Table, fame: np.ndarray, affinity: Tally) -> Orthologues:
    names = names.filter(pc.match_substring_regex(names["name"], " |[a-z]{6}"))  # words, not symbols
    split = pc.split_pattern_regex(pc.utf8_lower(names["name"].combine_chunks()), "[^a-z]+")
    words = split.flatten().dictionary_encode()
    vocabulary, word = np.unique(string_keys(words.dictionary.to_pylist()), return_inverse=True)
    group = genes.group[names["gene"].to_numpy()[pc.list_parent_indices(split).to_numpy()]].astype(np.int64)
    long = pc.greater(pc.utf8_length(split.flatten()), 3).to_numpy(zero_copy_only=False)
    group, word = np.divmod(np.unique((group << 32 | word[words.indices.to_numpy()])[long]), 1 << 32)
    weights = np.log(len(fame) / (np.bincount(word, minlength=len(vocabulary)) + 1)).astype(np.float32)
    order = np.lexsort((word, -weights[word], group))
    offsets = offsets_of(np.bincount(group, minlength=len(fame))).astype(np.int32)
    rarest = np.arange(len(group)) - offsets[group] < _WORDS_PER_GROUP
    word_offsets, kept = _filtered(offsets, word[order].astype(np.int32), rarest)
    members = np.argsort(genes.group, kind="stable").astype(np.int32)
    member_offsets = offsets_of(np.bincount(genes.group)).astype(np.int32)
    return Orthologues(member_offsets, members, fame, word_offsets, kept, vocabulary, weights, affinity)


def _gazetteer(names: pa.Table, fame: np.ndarray, families: list[str]) -> Gazetteer:
    # Scanning is faster without the lesser names of genes that nobody has written about.
    wanted = (fame > 0) | (names["kind"].to_numpy() == Kind.SYMBOL) | (not fame.any())
    best = names.append_column("fame", pa.array(fame)).filter(wanted).group_by("name", use_threads=False)
    best = best.aggregate([("kind", "min"), ("fame", "max")])
    texts = best["name"].to_pylist() + families
    index = NameIndex.build(texts, "compact")
    entry, name = index.names_of(np.arange(len(index)))
    is_gene = name < len(best)
    kinds, fames = np.full(len(index) + 1, Kind.NONE, np.int8), np.zeros(len(index) + 1, np.int8)
    np.minimum.at(kinds, entry[is_gene], best["kind_min"].to_numpy()[name[is_gene]])
    np.maximum.at(fames, entry[is_gene], np.ceil(best["fame_max"].to_numpy()[name[is_gene]]).astype(np.int8))
    family = np.bincount(entry[~is_gene], minlength=len(index) + 1) > 0
    batches = (Batch(texts[at : at + _CHUNK]) for at in range(0, len(texts), _CHUNK))
    spellings = np.unique(np.concatenate([batch.keys(batch.documents(), "exact") for batch in batches]))
    # Only the entries are needed from here on, not the names that made them.
    bare = replace(index, offsets=index.offsets[:0], rows=index.rows[:0])
    return Gazetteer(bare, kinds, fames, family, spellings)
