import pytest

from normspark.annotator import Annotator
from normspark.cli import main
from normspark.errors import InputError
from normspark.taxa.calibration import DEFAULTS
from normspark.taxa.evidence import Evidence
from normspark.taxa.settings import TaxonSettings
from normspark.taxa.train import train_taxa


def write_corpus(path, name, taxon, count=30):
    path.write_text(
        "".join(
            f"{n}|t|{name} grew.\n{n}|a|\n{n}\t0\t{len(name)}\t{name}\tSpecies\t{taxon}\n\n"
            for n in range(count)
        )
    )
    return path


def test_a_table_adds_and_overrides_names_with_current_ids(taxdump, tmp_path):
    (tmp_path / "names.csv").write_text("name,id\nthe colon bug,662101\nHIV-1,NCBITaxon:1279\n")
    options = ["--taxdump", taxdump, "--examples", tmp_path / "names.csv", "--out", tmp_path / "model"]
    with pytest.raises(SystemExit, match="0"):
        main(["train", "taxa", *map(str, options)])
    found = Annotator.load(tmp_path / "model").annotate("The colon bug met HIV-1.")
    assert found["concept_id"].to_pylist() == ["NCBITaxon:562", "NCBITaxon:1279"]


def test_examples_move_the_prior_of_an_abbreviation(taxdump, tmp_path):
    corpus = write_corpus(tmp_path / "a.pubtator", "Lactobacillus lactis", 29397, count=300)
    model = train_taxa(TaxonSettings(taxdump=taxdump, examples=[corpus]))
    assert Annotator({"m": model}).link(["L. lactis"])["label"].to_pylist() == ["Lactobacillus lactis"]


def test_examples_that_disagree_lower_the_score_unless_held_out(taxdump, tmp_path):
    corpus = write_corpus(tmp_path / "a.pubtator", "HCV", 9606)
    trained = train_taxa(TaxonSettings(taxdump=taxdump, examples=[corpus]))
    held_out = train_taxa(TaxonSettings(taxdump=taxdump, examples=[corpus], holdout=[corpus]))
    assert trained.reliability[Evidence.ACRONYM] < 0.7 < DEFAULTS[Evidence.ACRONYM]
    assert held_out.reliability.tolist() == DEFAULTS.tolist()


def test_examples_without_tax_ids_are_refused(taxdump, tmp_path):
    corpus = write_corpus(tmp_path / "a.pubtator", "HCV", "D006526")
    with pytest.raises(InputError, match="no mention has a tax id"):
        train_taxa(TaxonSettings(taxdump=taxdump, examples=[corpus]))


def test_a_wrong_file_of_cell_lines_is_refused(taxdump, tmp_path):
    (tmp_path / "lines.tsv").write_text("9606\tHeLa\nmouse\t3T3\n")
    with pytest.raises(InputError, match="line 2: not a cell line"):
        train_taxa(TaxonSettings(taxdump=taxdump, cell_lines=tmp_path / "lines.tsv"))


@pytest.mark.realdata
def test_the_default_model_reaches_its_floors(default_models):
    from benchmarks.accuracy import taxa
    from normspark.evaluation.metrics import document_scores, link_scores

    annotator = Annotator.load(default_models / "taxon")
    assert link_scores(taxa.run(annotator, taxa.BB4_DEV, True, False))["exact"].value >= 0.78
    assert (
        document_scores(taxa.run(annotator, taxa.SPECIES_CORPORA["S800 test"], False, True))["f1"].value
        >= 0.72
    )
