import pytest

from normspark import storage
from normspark.annotator import Annotator
from normspark.cli import main
from normspark.errors import InputError
from normspark.formats.annotated import Document
from normspark.genes.acronyms import Acronyms
from normspark.genes.examples import with_gene_lists
from normspark.genes.model import GeneModel
from normspark.genes.train import train_genes
from normspark.sample import SAMPLE

IN_MICE = "Expression of Pten was reduced in mice."


def test_a_new_species_needs_no_examples(sample_genes, gene_info, tmp_path, rows_of):
    storage.save(sample_genes, tmp_path / "base")
    chicken = gene_info((9031, 423675, "PTEN", "-", "phosphatase and tensin homolog"))
    options = {"--base": tmp_path / "base", "--gene-info": chicken, "--out": tmp_path / "new"}
    with pytest.raises(SystemExit, match="0"):
        main(
            [
                "train",
                "genes",
                f"--gene-info={SAMPLE / 'gene_info'}",
                *(f"{k}={v}" for k, v in options.items()),
            ]
        )
    rows = rows_of(storage.load(tmp_path / "new", GeneModel), "Expression of PTEN was reduced in chicken.")
    assert rows == [("PTEN", "NCBIGene:423675", "NCBITaxon:9031")]


def test_training_is_repeatable(sample_genes, sample_settings, sample_taxa, tmp_path):
    again = train_genes(sample_settings, None, sample_taxa)
    assert storage.save(again, tmp_path / "a") == storage.save(sample_genes, tmp_path / "b")


@pytest.mark.parametrize(("learner", "decomposed"), [("maxent", True), ("averaged-mira", False)])
def test_the_papers_method_links_by_organism(sample_settings, sample_taxa, rows_of, learner, decomposed):
    settings = sample_settings.model_copy(update={"learner": learner, "decomposed": decomposed})
    model = train_genes(settings, None, sample_taxa)
    assert rows_of(model, IN_MICE) == [("Pten", "NCBIGene:19211", "NCBITaxon:10090")]
    assert rows_of(model, "") == []


@pytest.mark.parametrize("learner", ["default", "maxent"])
def test_gene_lists_teach_the_linker(sample_settings, sample_taxa, tmp_path, learner):
    """Five marked documents, all on human genes, and the rest as lists."""
    documents = sample_settings.examples[0].read_text().strip().split("\n\n")
    (tmp_path / "marked").write_text("\n\n".join([each for each in documents if "\t10090" not in each][:5]))
    changes = {"examples": [tmp_path / "marked"], "noisy": sample_settings.examples, "learner": learner}
    model = train_genes(sample_settings.model_copy(update=changes), None, sample_taxa)
    linked = Annotator({"gene": model}).link(["Pten", "PTEN"])
    assert linked["concept_id"].to_pylist() == ["NCBIGene:19211", "NCBIGene:5728"]


def test_gene2pubmed_lists_the_genes_of_plain_documents(sample_genes, tmp_path):
    (tmp_path / "papers").write_text("9606\t7157\t11\n9606\t672\t11\n")
    plain = [Document("11", "p53 binds BRCA1."), Document("12", "No list.")]
    (listed,) = with_gene_lists(plain, tmp_path / "papers", sample_genes.lexicon.genes)
    assert (listed.id, listed.annotations[0].ids) == ("11", ("7157", "672"))


def test_long_forms_label_acronyms_and_can_be_cut_out(sample_genes):
    text = "Expression of epidermal growth factor receptor (EGFR) was seen by computed tomography (CT)."
    acronyms = Acronyms([text], sample_genes.lexicon.gazetteer, sample_genes.spotter.tagger)
    assert dict(zip(acronyms.scan.batch.texts(acronyms.short), acronyms.is_gene, strict=True)) == {
        "EGFR": True,
        "CT": False,
    }
    assert acronyms.undefined() == ["Expression of EGFR was seen by CT."]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"holdout": [SAMPLE / "examples/genes.pubtator"]}, "have 0 documents"),
        ({"examples": [SAMPLE / "examples/biotopes.pubtator"]}, "have 0 documents"),
        ({"only_taxa": [7227]}, "no gene_info file has genes of taxon 7227"),
        ({"base": SAMPLE}, "either a base or examples"),
    ],
)
def test_settings_that_cannot_work_are_refused(sample_settings, sample_taxa, changes, message):
    with pytest.raises(InputError, match=message):
        train_genes(sample_settings.model_copy(update=changes), None, sample_taxa)
