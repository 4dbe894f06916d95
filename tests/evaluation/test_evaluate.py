import csv
import io

import pytest

from normspark.cli import main
from normspark.concepts.settings import ConceptSettings
from normspark.sample import SAMPLE
from normspark.taxa.settings import TaxonSettings
from normspark.training import train

ONTOLOGY = """
[Term]\nid: X:0\nname: place\n
[Term]\nid: X:1\nname: food\nis_a: X:0\n
[Term]\nid: X:2\nname: cheese\nalt_id: X:20\nis_a: X:1\n
[Term]\nid: X:3\nname: milk\nis_a: X:1\n
"""
GOLD = """1|t|=cheese and milk with Escherichia coli
1|a|and whey
1\t1\t7\tcheese\tFoodstuff\t20
1\t12\t16\tmilk\tFoodstuff\tX:2
1\t22\t38\tEscherichia coli\tSpecies\t562
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluate")
    (folder / "x.obo").write_text("format-version: 1.2\n" + ONTOLOGY)
    (folder / "gold.pubtator").write_text(GOLD)
    train(ConceptSettings(ontology=folder / "x.obo", roots=["X:1"], method="tomap"), folder / "food")
    train(TaxonSettings(taxdump=SAMPLE / "taxdump"), folder / "taxon")
    return folder


@pytest.fixture
def evaluate(folder, capsys, monkeypatch):
    def run(*args, code=0):
        monkeypatch.chdir(folder)
        with pytest.raises(SystemExit) as stopped:
            main(["evaluate", *map(str, args)])
        out, err = capsys.readouterr()
        assert stopped.value.code == code, err
        rows = csv.DictReader(io.StringIO(out), delimiter="\t")
        return err if code else {(row["group"], row["metric"]): float(row["value"]) for row in rows}

    return run


def test_given_spans_with_other_type_names_former_ids_and_ancestors_above_the_root(evaluate):
    scores = evaluate("gold.pubtator", "--model", "food", "--given-spans")
    siblings = (0.65 + 0.65**2) / (1 + 0.65 + 0.65**2)
    assert scores["all", "exact"] == 0.5
    assert scores["all", "wang"] == pytest.approx((1 + siblings) / 2, abs=1e-4)


def test_raw_text_with_two_models_is_scored_together_and_by_type(evaluate):
    scores = evaluate("gold.pubtator", "--model", "food", "--model", "taxon")
    assert scores["taxon", "f1"] == 1
    assert scores["concept", "document_precision"] == 0.5
    assert scores["all", "document_f1"] == 0.8


def test_seen_and_unseen_concepts(evaluate, tmp_path):
    (tmp_path / "gold.csv").write_text("text,id\ncheese,X:2\nmilk,X:1\n")
    (tmp_path / "train.csv").write_text("text,id\nbrie,X:20\n")
    for options, metric in (["--given-spans"], "exact"), ([], "recall"):
        scores = evaluate(
            tmp_path / "gold.csv", "--model", "food", "--train", tmp_path / "train.csv", *options
        )
        assert scores["unseen", metric] < scores["seen", metric] == 1


def test_errors_stay_text_and_replace_only_earlier_errors(evaluate, tmp_path):
    errors = tmp_path / "errors.tsv"
    for _ in range(2):
        evaluate("gold.pubtator", "--model", "food", "--errors", errors)
    (row,) = csv.DictReader(io.StringIO(errors.read_text()), delimiter="\t")
    assert (row["error"], row["gold_labels"], row["predicted_labels"]) == ("wrong_concept", "cheese", "milk")
    assert row["context"].startswith("'=cheese")
    errors.write_text("my notes")
    assert "exists" in evaluate("gold.pubtator", "--model", "food", "--errors", errors, code=2)
    assert errors.read_text() == "my notes"


def test_gold_of_another_vocabulary_is_refused(evaluate):
    assert "no concept mention" in evaluate(SAMPLE / "examples/genes.pubtator", "--model", "food", code=2)
