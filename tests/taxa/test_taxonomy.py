import shutil
import tarfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normspark.errors import InputError
from normspark.formats.taxdump import Taxdump, read_taxdump
from normspark.taxa.tree import build_taxonomy


def dump_of(parents):
    taxa = pa.array(parents, pa.int32())
    nodes = pa.table({"taxon": taxa, "parent": list(parents.values()), "rank": ["no rank"] * len(taxa)})
    names = pa.table(
        {"taxon": taxa, "name": taxa.cast("string"), "name_class": ["scientific name"] * len(taxa)}
    )
    return Taxdump(Path("dump"), nodes, names, pa.table({"old": taxa[:0], "new": taxa[:0]}))


@given(st.lists(st.integers(1, 200), min_size=1, max_size=25, unique=True), st.randoms(use_true_random=False))
def test_is_under_agrees_with_walking_up_the_tree(taxa, random):
    parents = {taxon: random.choice(taxa[: max(at, 1)]) for at, taxon in enumerate(taxa)}

    def lineage(taxon):
        return {taxon} if parents[taxon] == taxon else {taxon} | lineage(parents[taxon])

    under = build_taxonomy(dump_of(parents)).is_under(np.array(taxa)[:, None], taxa)
    assert under.tolist() == [[ancestor in lineage(taxon) for ancestor in taxa] for taxon in taxa]


def test_merged_and_unknown_ids(model):
    taxonomy = model.taxonomy
    assert taxonomy.species([511145, 662101, 561, 5, -1, 10**9]).tolist() == [562, 562, 561, 0, 0, 0]
    assert taxonomy.labels([662101, 5]).to_pylist() == ["Escherichia coli", None]
    assert not taxonomy.is_under([5, 562, 5], [1, 5, 5]).any()


@pytest.mark.parametrize("parents", [{1: 1, 2: 3, 3: 2}, {1: 1, 2: 9}], ids=["cycle", "missing parent"])
def test_a_broken_tree_is_refused(parents):
    with pytest.raises(InputError, match="taxon 2 does not lead to a root"):
        build_taxonomy(dump_of(parents))


def test_an_archive_reads_as_its_folder_does_unless_cut_short(taxdump, tmp_path):
    archive = tmp_path / "taxdump.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(taxdump, "taxdump")
    packed, unpacked = read_taxdump(archive), read_taxdump(taxdump)
    assert (packed.nodes, packed.names, packed.merged) == (unpacked.nodes, unpacked.names, unpacked.merged)
    archive.write_bytes(archive.read_bytes()[:-200])
    with pytest.raises(InputError, match="not a whole tar archive"):
        read_taxdump(archive)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "names.dmp is missing or empty"),
        ("id,name\n", "not in NCBI's layout"),
        ("1\t|\troot\t|\t\t|\tscientific name\t|\n", "has no scientific name"),
    ],
)
def test_damaged_names_are_refused(taxdump, tmp_path, content, cause):
    folder = shutil.copytree(taxdump, tmp_path / "dump")
    (folder / "names.dmp").write_text(content)
    with pytest.raises(InputError, match=cause):
        build_taxonomy(read_taxdump(folder))
