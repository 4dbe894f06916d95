"""The genes, their names, their orthologues and their papers, gathered from NCBI's and UniProt's files."""

from collections.abc import Sequence, Set
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from normspark.arrays import positions
from normspark.errors import InputError
from normspark.formats.files import find_files
from normspark.formats.ncbi_gene import read_gene2pubmed, read_gene_info, read_orthologs
from normspark.formats.swissprot import read_swissprot
from normspark.genes.lexicon import Kind
from normspark.groups import Groups
from normspark.taxa.taxonomy import Taxonomy

_NAME_COLUMNS = {
    "symbol": Kind.SYMBOL,
    "official_symbol": Kind.SYMBOL,
    "description": Kind.FULL_NAME,
    "official_name": Kind.FULL_NAME,
    "synonyms": Kind.SYNONYM,
    "locus_tag": Kind.SYNONYM,
    "designations": Kind.DESIGNATION,
}
_HEAD = r"^.*\b(?P<head>receptor|ligand|transporter|inhibitor|[a-z]+ase)\b"
_SHORT_NAME = r"^(?P<stem>[A-Z][\w-]*\w)-?(?P<initial>[A-Z])-?(?P<number>(?:\d\d?[A-Z]?|alpha|beta|II?)?)$"
_HANDFUL = 100  # times fewer genes than the species' main strain has
_NAMES = pa.schema({"gene": pa.int64(), "name": pa.string(), "kind": pa.int8()})
# Stand-ins for a name, and the labels of single transcripts and clones, which no paper uses.
_PLACEHOLDER = (
    r"(?i)uncharacteri[sz]ed|hypothetical|predicted gene|RIKEN cDNA|novel (protein|transcript)|LOW QUALITY"
    r"|-P[A-Z]$|^Dmel[\\_]|^(wu|si|zgc|im):"
)


def read_genes(paths: Sequence[Path], taxonomy: Taxonomy | None) -> pa.Table:
    """A row per gene, in order of id, with its `species`."""
    files = find_files(paths, lambda name: "gene_info" in name and not name.endswith((".md5", ".part")))
    genes = pa.concat_tables(map(read_gene_info, files))
    genes = genes.filter(pc.field("type").is_null() | (pc.field("type") != "biological-region"))
    if not len(genes):
        raise InputError(f"{files[0]} holds no genes; give a gene_info file from NCBI")
    genes = genes.take(np.unique(genes["gene"].to_numpy(), return_index=True)[1])
    taxon = genes["taxon"].to_numpy()
    species = taxonomy.species(taxon) if taxonomy else taxon
    genes = genes.append_column("species", pa.array(np.where(species > 0, species, taxon), pa.int64()))
    return _without_copies_in_strains(genes)


def _without_copies_in_strains(genes: pa.Table) -> pa.Table:
    """Of a symbol that several strains have, the strain with most genes keeps it.

    A subspecies with only a handful of genes goes altogether, or "16S rRNA" would be the Denisovan's.
    """
    taxon, species = genes["taxon"].to_numpy(), genes["species"].to_numpy()
    size = Groups(taxon).sum()
    is_handful = size * _HANDFUL < Groups(species).max(size)
    return genes.filter((size == Groups(species, _codes(genes["symbol"])).max(size)) & ~is_handful)


def gene_names(genes: pa.Table, history: pa.Table | None, swissprot: Path | None) -> pa.Table:
    """Each `name` of each `gene` (a row of `genes`) once, with the most official `kind` that it has."""
    lists = []
    for column, kind in _NAME_COLUMNS.items():
        split = pc.split_pattern(genes[column].combine_chunks(), "|")
        lists.append(_names(pc.list_parent_indices(split), split.flatten(), kind))
    if history:
        rows = positions(genes["gene"].to_numpy(), history["gene"].to_numpy())
        lists.append(_names(rows, history["symbol"], Kind.SYNONYM).filter(pc.field("gene") >= 0))
    if swissprot:
        lists.append(_protein_names(genes, swissprot))
    names = pa.concat_tables(lists)
    names = names.filter(pc.invert(pc.match_substring_regex(names["name"], _PLACEHOLDER)))
    names = pa.concat_tables([names, _half_spelled(genes, names)])
    best = names.group_by(["gene", "name"], use_threads=False).aggregate([("kind", "min")])
    return best.rename_columns(_NAMES.names)


def _names(rows: pa.Array | np.ndarray, names: pa.Array, kind: Kind) -> pa.Table:
    return pa.table([rows, names, np.full(len(names), kind, np.int8)], schema=_NAMES)


def _half_spelled(genes: pa.Table, names: pa.Table) -> pa.Table:
    """Short names with their last initial written out, as papers write "CNTF receptor" for CNTFR."""
    heads = pc.extract_regex(genes["description"].combine_chunks(), _HEAD).flatten()[0].take(names["gene"])
    stem, initial, number = pc.extract_regex(names["name"].combine_chunks(), _SHORT_NAME).flatten()
    fits = pc.equal(pc.utf8_lower(initial), pc.utf8_slice_codeunits(heads, 0, 1))
    spelled = pc.utf8_rtrim_whitespace(pc.binary_join_element_wise(stem, heads, number, " "))
    return _names(names["gene"], spelled, Kind.DESIGNATION).filter(fits)


def _protein_names(genes: pa.Table, path: Path) -> pa.Table:
    """An entry belongs to the genes that it cites, or else to the gene of its symbol in its taxon."""
    by_id = {gene: row for row, gene in enumerate(genes["gene"].to_pylist())}
    symbols = zip(genes["taxon"].to_pylist(), genes["symbol"].to_pylist(), strict=True)
    by_symbol = {symbol: row for row, symbol in enumerate(symbols)}
    found = []
    for protein in read_swissprot(path):
        rows = [by_id.get(gene) for gene in protein.gene_ids]
        rows = rows or [by_symbol.get((protein.taxon, symbol)) for symbol in protein.symbols[:1]]
        for names, kind in ((protein.symbols, Kind.SYNONYM), (protein.names, Kind.DESIGNATION)):
            found += [
                {"gene": row, "name": name, "kind": kind} for row in rows if row is not None for name in names
            ]
    return pa.Table.from_pylist(found, _NAMES)


def orthologue_pairs(genes: pa.Table, path: Path | None) -> np.ndarray:
    """Two rows of genes: those of equal symbol and description, and NCBI's orthologues. Surest first."""
    ids, symbol = genes["gene"].to_numpy(), _codes(pc.utf8_lower(genes["symbol"]))
    words = pc.replace_substring_regex(genes["description"], r"\W", "")
    description = _codes(pc.utf8_lower(pc.coalesce(words, genes["gene"].cast("string"))))
    _, first, same = np.unique(symbol << 32 | description, return_index=True, return_inverse=True)
    pairs = np.array([np.arange(len(ids)), first[same]])
    if path:
        listed = read_orthologs(path, pc.unique(genes["taxon"]).to_pylist())
        hub, other = listed["gene"].to_numpy(), positions(ids, listed["ortholog"].to_numpy())
        hub, other = hub[other >= 0], other[other >= 0]
        # The file pairs one gene with each orthologue. If that gene is absent, the first stands in.
        _, first, same = np.unique(hub, return_index=True, return_inverse=True)
        hub = np.where(np.isin(hub, ids), positions(ids, hub), other[first[same]])
        pairs = np.hstack([pairs, [hub, other]])
    pairs = pairs[:, pairs[0] != pairs[1]]
    return pairs[:, np.argsort(symbol[pairs[0]] != symbol[pairs[1]], kind="stable")]


def orthologue_groups(species: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Each gene's group. None takes a second gene of one species, or paralogues would share names."""
    group = np.arange(len(species))
    members: dict[int, dict[int, int]] = {}  # of the groups that have grown, by species
    for pair in pairs.T:
        one, other = group[pair].tolist()
        kept, joining = (members.get(each) or {species[each]: each} for each in (one, other))
        if kept.keys().isdisjoint(joining):
            members[one] = kept | joining
            members.pop(other, None)
            group[list(joining.values())] = one
    return np.unique(group, return_inverse=True)[1].astype(np.int32)


def papers_on(genes: pa.Table, path: Path | None, unseen: Set[str]) -> csr_array:
    """A row per paper, less the `unseen` PMIDs, and a column per gene: how far one is about the other."""
    if path is None:
        return csr_array((0, len(genes)))
    links = read_gene2pubmed(path, pc.unique(genes["taxon"]).to_pylist())
    links = links.filter(~pc.field("pmid").cast(pa.string()).isin(pa.array(sorted(unseen), pa.string())))
    _, paper, sizes = np.unique(links["pmid"].to_numpy(), return_inverse=True, return_counts=True)
    rows = positions(genes["gene"].to_numpy(), links["gene"].to_numpy())
    # A paper that lists thousands of genes names none of them in its abstract.
    weight, known = np.minimum(1, 5 / sizes)[paper], rows >= 0
    return csr_array((weight[known], (paper[known], rows[known])), shape=(len(sizes), len(genes)))


def _codes(strings: pa.ChunkedArray) -> np.ndarray:
    return strings.combine_chunks().dictionary_encode().indices.to_numpy().astype(np.int64)
