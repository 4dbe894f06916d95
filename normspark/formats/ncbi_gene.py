"""NCBI Gene's tab-separated files: gene_info, gene2pubmed, gene_orthologs and gene_history."""

from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from normspark.errors import InputError
from normspark.formats.files import open_binary, open_text

ID, TEXT = pa.int64(), pa.string()
Columns = Mapping[str, tuple[int, pa.DataType]]  # the position and type of each column that is wanted

_GENE_INFO: Columns = {
    "taxon": (0, ID),
    "gene": (1, ID),
    "symbol": (2, TEXT),
    "locus_tag": (3, TEXT),
    "synonyms": (4, TEXT),
    "location": (7, TEXT),
    "description": (8, TEXT),
    "type": (9, TEXT),
    "official_symbol": (10, TEXT),
    "official_name": (11, TEXT),
    "designations": (13, TEXT),
}


def read_gene_info(path: Path) -> pa.Table:
    """One row per gene. `synonyms` and `designations` hold names joined by "|"; a missing value is null."""
    _check_positions(path)
    # NEWENTRY is a placeholder for submissions about genes that have no record yet.
    return _read(
        path, "gene_info", _GENE_INFO, (pc.field("symbol") != "NEWENTRY") & pc.field("gene").is_valid()
    )


def _check_positions(path: Path) -> None:
    """Columns are read by position, so one added or removed before the last that is read would shift them."""
    with open_text(path) as lines:
        for line in takewhile(lambda line: not line[0].isdigit(), lines):
            names = line.strip().lower().split("\t")
            if (
                "other_designations" in names
                and names.index("other_designations") != _GENE_INFO["designations"][0]
            ):
                raise InputError(f"{path}: columns were added or removed; give it as NCBI serves it")


def read_gene2pubmed(path: Path, taxa: Collection[int]) -> pa.Table:
    """The `gene` and `pmid` of each link to a paper, for the genes of these taxa."""
    columns = {"taxon": (0, ID), "gene": (1, ID), "pmid": (2, ID)}
    return _read(path, "gene2pubmed", columns, pc.field("taxon").isin(taxa))


def read_orthologs(path: Path, taxa: Collection[int]) -> pa.Table:
    """Pairs of a `gene` and its `ortholog`, of which at least one belongs to these taxa."""
    columns = {"taxon": (0, ID), "gene": (1, ID), "kind": (2, TEXT), "other": (3, ID), "ortholog": (4, ID)}
    wanted = pc.field("taxon").isin(taxa) | pc.field("other").isin(taxa)
    return _read(path, "gene_orthologs", columns, wanted & (pc.field("kind") == "Ortholog"))


def read_gene_history(path: Path, taxa: Collection[int]) -> pa.Table:
    """Each `former` id and its `symbol`, with the `gene` that replaced it. Withdrawn ids are left out."""
    columns = {"taxon": (0, ID), "gene": (1, ID), "former": (2, ID), "symbol": (3, TEXT)}
    return _read(path, "gene_history", columns, pc.field("taxon").isin(taxa) & pc.field("gene").is_valid())


def _read(path: Path, kind: str, columns: Columns, wanted: pc.Expression) -> pa.Table:
    """Filtered block by block: the files for all species run to gigabytes."""
    try:
        return pa.concat_tables(block.filter(wanted) for block in _blocks(path, columns))
    except (pa.ArrowInvalid, pa.ArrowKeyError) as error:
        raise InputError(
            f"{path} is not a {kind} file ({str(error)[:200]}); give it as NCBI serves it, tab-separated"
        ) from None


def _blocks(path: Path, columns: Columns) -> Iterator[pa.Table]:
    types = {f"f{position}": kind for position, kind in columns.values()}
    reading = csv.ReadOptions(
        skip_rows=_header_lines(path), autogenerate_column_names=True, use_threads=False
    )
    parsing = csv.ParseOptions(delimiter="\t", quote_char=False)
    converting = csv.ConvertOptions(
        column_types=types, include_columns=list(types), null_values=["-", ""], strings_can_be_null=True
    )
    with open_binary(path) as stream:
        for block in csv.open_csv(stream, reading, parsing, converting):
            yield pa.Table.from_batches([block]).rename_columns(list(columns))


def _header_lines(path: Path) -> int:
    """Every row opens with a taxon's number; comments and column names do not."""
    with open_text(path) as lines:
        for count, line in enumerate(lines):
            if line[0].isdigit():
                return count
    raise pa.ArrowInvalid("no line starts with a taxon id")
