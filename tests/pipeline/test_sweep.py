import csv
import json

import pytest

from normspark.cli import main
from normspark.sample import SAMPLE

CONFIG = """
documents = [{sample}/pubmed"]
ontology = {sample}/biotopes.obo"
type = "habitat"
examples = ["examples.csv"]
gold = [{sample}/examples/biotopes.pubtator"]
epochs = 1
repeats = 2

[[grid]]
name = "size"
vector_size = {sizes}
train_on = ["examples", "labels"]

[[grid]]
name = "shares a point with the first"
vector_size = [4]
train_on = ["labels"]
"""


@pytest.fixture
def sweep(tmp_path, capsys):
    (tmp_path / "examples.csv").write_text("text,id\ncheese,DEMO:0012\n")

    def run(sizes, code=0):
        config = tmp_path / "sweep.toml"
        config.write_text(CONFIG.format(sample=json.dumps(str(SAMPLE))[:-1], sizes=sizes))
        with pytest.raises(SystemExit) as stopped:
            main(["sweep", str(config), "--out", str(tmp_path / "out")])
        message = capsys.readouterr().err
        assert stopped.value.code == code, message
        return message

    return run


def test_a_sweep_resumes_and_starts_again_when_an_input_changes(spark, sweep, tmp_path):
    assert "4 new runs, 0 earlier runs" in sweep([4])
    assert "4 new runs, 4 earlier runs" in sweep([4, 64])
    table = (tmp_path / "out/results.tsv").read_text()
    wang = {
        (r["vector_size"], r["train_on"]): float(r["wang"])
        for r in csv.DictReader(table.splitlines(), delimiter="\t")
    }
    assert wang["64", "labels"] > wang["4", "labels"] > 0
    assert (tmp_path / "out/results.png").read_bytes().startswith(b"\x89PNG")

    next((tmp_path / "out").rglob("*-64-*-labels.json")).unlink()
    assert "1 new runs, 7 earlier runs" in sweep([4, 64])
    assert (tmp_path / "out/results.tsv").read_text() == table

    (tmp_path / "examples.csv").write_text("text,id\nbrie,DEMO:0012\n")
    assert "4 new runs, 0 earlier runs" in sweep([4])


def test_a_folder_of_other_files_is_refused(sweep, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/results.tsv").write_text("mine")
    assert "something other than a sweep" in sweep([4], code=2)
    assert (tmp_path / "out/results.tsv").read_text() == "mine"


def test_a_bad_grid_is_refused_before_any_work(sweep, tmp_path):
    assert "vector_size" in sweep([0], code=2)
    assert not (tmp_path / "out").exists()
