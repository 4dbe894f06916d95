import pytest

from normspark.annotator import Annotator
from normspark.genes.settings import GeneSettings
from normspark.genes.train import train_genes
from normspark.sample import SAMPLE
from normspark.taxa.settings import TaxonSettings
from normspark.taxa.train import train_taxa


@pytest.fixture(scope="session")
def sample_taxa():
    return train_taxa(TaxonSettings(taxdump=SAMPLE / "taxdump"), None)


@pytest.fixture(scope="session")
def sample_settings():
    return GeneSettings(gene_info=[SAMPLE / "gene_info"], examples=[SAMPLE / "examples/genes.pubtator"])


@pytest.fixture(scope="session")
def sample_genes(sample_settings, sample_taxa):
    return train_genes(sample_settings, None, sample_taxa)


@pytest.fixture
def gene_info(tmp_path):
    """Writes a gene_info file from (taxon, id, symbol, synonyms, description) rows."""

    def write(*genes):
        lines = [
            f"{taxon}\t{gene}\t{symbol}\t-\t{synonyms}\t-\t-\t-\t{description}\tprotein-coding\t-\t-\t-\t-\t-\t-\n"
            for taxon, gene, symbol, synonyms, description in genes
        ]
        path = tmp_path / "own.gene_info"
        path.write_text("#tax_id\tGeneID\n" + "".join(lines))
        return path

    return write


@pytest.fixture
def rows_of():
    """The (text, concept_id, taxon_id) of what a model finds in a text."""

    def find(model, text):
        rows = Annotator({"gene": model}).annotate([text]).to_pylist()
        return [(row["text"], row["concept_id"], row["taxon_id"]) for row in rows]

    return find
