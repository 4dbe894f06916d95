"""Models and stores that a released normspark wrote open whole in this one.

Each archive is the store of `normspark demo`, with its models. Add one for a new format; never replace one.
"""

import json
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import normspark
from normspark.annotator import ALGORITHM_VERSION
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


def test_the_models_find_what_they_found(store):
    def links(mentions):
        return {
            tuple(row.values())
            for row in mentions.select(["doc_id", "start_offset", "concept_id"]).to_pylist()
        }

    annotator = normspark.load(
        *(store / "models" / name for name in ("taxon", "gene", "habitat", "phenotype"))
    )
    now = links(annotator.annotate_documents(pq.read_table(store / "current/documents")))
    then = links(pq.read_table(store / "current/mentions"))
    same_algorithm = (
        json.loads((store / "current/manifest.json").read_text())["algorithm_version"] == ALGORITHM_VERSION
    )
    assert len(then & now) >= len(then) * (1 if same_algorithm else 0.9)  # `now` has no scope, and so more
