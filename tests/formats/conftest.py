import gzip
from pathlib import Path

import pyarrow as pa
import pytest

from normspark.formats.documents import read_records, sidecar_names
from normspark.tables import RECORDS


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Write a file in a new folder, gzipped if its name says so, with any sidecars beside it."""

    def write(name, content, sidecars=()):
        folder = tmp_path_factory.mktemp("my filés [1]")
        for file, data in {name: content, **dict(sidecars)}.items():
            data = data.encode() if isinstance(data, str) else data
            (folder / file).write_bytes(gzip.compress(data, 1) if file.endswith(".gz") else data)
        return folder / name

    return write


@pytest.fixture(scope="session")
def records():
    """The rows that ingest gets from a file."""

    def read(path):
        sidecars = {name: Path(name).read_bytes() for name in sidecar_names(str(path)) if Path(name).exists()}
        with path.open("rb") as stream:
            return pa.Table.from_batches(read_records(str(path), stream, sidecars), RECORDS).to_pylist()

    return read
