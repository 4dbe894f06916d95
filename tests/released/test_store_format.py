"""Stores that a released normspark wrote open whole in this one.

Each archive is the store of `normspark demo`, without its models. Add one for each new format.
"""

import tarfile
from pathlib import Path

import pytest

from normspark.pipeline.location import LocalLocation
from normspark.pipeline.store import Store
from normspark.release.reader import open_release


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.tar.xz")), ids=lambda path: path.name)
def store(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_the_store_opens_with_every_row(store):
    counts = Store(LocalLocation.of(store)).current().rows
    with open_release(store) as release:
        assert {table: len(release.rows(f"FROM {table}")) for table in counts} == counts
