import shutil

import pytest

from normspark.sample import SAMPLE
from tests.pipeline.nlm import manifest, release, rows

pytestmark = pytest.mark.usefixtures("spark")


def test_the_demo_runs_every_stage_and_then_only_what_changed(normspark, tmp_path, monkeypatch):
    sample, store = shutil.copytree(SAMPLE, tmp_path / "sample"), tmp_path / "my store"
    assert "Parquet" in normspark("demo", "--out", store).out
    assert manifest(store)["counts"]["kept"] == 47
    linked = {row["entity_type"] for row in rows(release(store) / "mentions") if row["concept_id"]}
    assert linked >= {"gene", "taxon", "habitat", "phenotype"}

    def trained():
        said = normspark("run", sample / "demo.toml", "--train-only").err
        names = "embeddings", "taxon", "gene", "habitat", "phenotype"
        return {name for name in names if f"{name}: up to date" not in said}

    monkeypatch.setenv("OUT", str(store))
    shutil.copy(sample / "pubmed/pubmed99n0002.xml", sample / "pubmed/pubmed99n0003.xml")
    assert trained() == set()
    with (sample / "taxdump/names.dmp").open("a") as dump:
        dump.write("1639\t|\tBacterium monocytogenes hominis\t|\t\t|\tsynonym\t|\n")
    assert trained() == {"taxon", "gene"}
