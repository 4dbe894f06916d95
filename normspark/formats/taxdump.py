"""NCBI Taxonomy's dump: `taxdump.tar.gz`, or the folder that it unpacks to."""

import tarfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pyarrow as pa
from pyarrow import csv

from normspark.errors import InputError

# Fields are joined by "\t|\t". Split at tabs, field n is column 2n, and a bar inside a name is harmless.
FIELDS = {
    "nodes.dmp": {0: ("taxon", pa.int32()), 1: ("parent", pa.int32()), 2: ("rank", pa.string())},
    "names.dmp": {0: ("taxon", pa.int32()), 1: ("name", pa.string()), 3: ("name_class", pa.string())},
    "merged.dmp": {0: ("old", pa.int32()), 1: ("new", pa.int32())},
}
REMEDY = "give NCBI's taxdump.tar.gz, or the folder that it unpacks to"


@dataclass(frozen=True)
class Taxdump:
    path: Path
    nodes: pa.Table  # taxon, parent, rank
    names: pa.Table  # taxon, name, name_class
    merged: pa.Table  # old, new


def read_taxdump(path: Path) -> Taxdump:
    """Read the nodes, the names and, if the dump has any, the merged ids."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder; {REMEDY}")
    try:
        tables = {name: _read_table(stream, name, path) for name, stream in _members(path)}
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a whole tar archive; {REMEDY}") from error
    for name in "nodes.dmp", "names.dmp":
        if name not in tables:
            raise InputError(f"{path}: {name} is missing or empty; {REMEDY}")
    no_merges = pa.schema(FIELDS["merged.dmp"].values()).empty_table()
    return Taxdump(path, tables["nodes.dmp"], tables["names.dmp"], tables.get("merged.dmp", no_merges))


def _members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if path.is_dir():
        for file in path.iterdir():
            if file.name in FIELDS and file.stat().st_size:
                with file.open("rb") as opened:
                    yield file.name, opened
        return
    with tarfile.open(path) as archive:
        for member in archive:
            name = Path(member.name).name
            if name in FIELDS and member.size and (stream := archive.extractfile(member)):
                yield name, stream


def _read_table(stream: IO[bytes], name: str, path: Path) -> pa.Table:
    types = {f"f{2 * field}": kind for field, (_, kind) in FIELDS[name].items()}
    try:
        table = csv.read_csv(
            pa.BufferReader(stream.read()),
            csv.ReadOptions(autogenerate_column_names=True),
            csv.ParseOptions(delimiter="\t", quote_char=False),
            csv.ConvertOptions(include_columns=list(types), column_types=types, null_values=[]),
        )
    except (pa.ArrowInvalid, pa.ArrowKeyError) as error:
        raise InputError(f"{path}, {name}: not in NCBI's layout ({error}); {REMEDY}") from error
    return table.rename_columns([column for column, _ in FIELDS[name].values()])
