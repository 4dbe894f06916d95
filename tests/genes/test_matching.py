import numpy as np
import pytest

from normspark.genes.gene_sources import read_genes
from normspark.genes.lexicon_building import build_lexicon, without_species
from normspark.genes.matching import match
from normspark.genes.settings import GeneSettings
from normspark.genes.variants import Route

GENES = [
    (9606, 1, "SMAD1", "MADH1", "SMAD family member 1"),
    (9606, 5, "SMAD5", "-", "SMAD family member 5"),
    (9606, 7, "OPRM1", "-", "opioid receptor mu 1"),
    (9606, 10, "CRHR2", "CRFR2", "corticotropin releasing hormone receptor 2"),
    (9606, 9, "PLIN1", "-", "perilipin 1"),
    (10090, 11, "Smad1", "-", "SMAD family member 1"),
    (10090, 13, "Other", "-", "uncharacterized protein"),
]


@pytest.fixture
def lexicon_of(gene_info):
    def build(unseen=(), **files):
        return build_lexicon(GeneSettings(gene_info=[gene_info(*GENES)], **files), None, set(unseen))

    return build


def routes(lexicon, text):
    hits = match([text], lexicon)
    closest = sorted(
        zip(hits.route.tolist(), lexicon.genes.ids[hits.gene].tolist(), strict=True), reverse=True
    )
    return {gene: Route(route) for route, gene in closest}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Smad-1", {1: Route.EXACT, 11: Route.EXACT}),
        ("mu opioid receptor type 1", {7: Route.REORDERED}),
        ("type 2 CRF receptor", {10: Route.REORDERED}),
        ("hMADH1", {1: Route.AFFIX}),
        ("Smad1/5", {1: Route.COMPOSITE, 5: Route.COMPOSITE, 11: Route.COMPOSITE}),
        ("perilipin", {9: Route.FIRST_MEMBER}),
        ("opioid receptor mu", {7: Route.FIRST_MEMBER}),
        ("perilipine 1", {9: Route.APPROXIMATE}),
        ("perilipine 2", {}),
        ("uncharacterized protein", {}),
    ],
)
def test_each_route(lexicon_of, text, expected):
    assert routes(lexicon_of(), text) == expected


def test_a_hidden_species_has_no_names(lexicon_of):
    assert routes(without_species(lexicon_of(), 10090), "Smad1") == {1: Route.EXACT}


def test_history_gives_old_symbols_and_ids(lexicon_of, tmp_path):
    (tmp_path / "history").write_text("9606\t9\t400\tOLDIE\t20050510\n9606\t-\t401\tGONE\t20050510\n")
    lexicon = lexicon_of(history=tmp_path / "history")
    assert routes(lexicon, "OLDIE") == {9: Route.EXACT}
    assert lexicon.genes.rows(np.array([400, 401, 9])).tolist() == [3, -1, 3]


def test_swissprot_names_reach_the_gene_by_its_symbol(lexicon_of, tmp_path):
    entry = "ID   X_HUMAN\nDE   RecName: Full=Droplet coat;\nGN   Name=PLIN1;\nOX   NCBI_TaxID=9606;\n//\n"
    (tmp_path / "sprot.dat").write_text(entry)
    assert routes(lexicon_of(swissprot=tmp_path / "sprot.dat"), "droplet coat") == {9: Route.EXACT}


def test_orthologues_share_papers_but_not_unseen_ones(lexicon_of, tmp_path):
    (tmp_path / "papers").write_text("9606\t7\t100\n9606\t9\t200\n")
    (tmp_path / "pairs").write_text("9606\t7\tOrtholog\t10090\t13\n")
    lexicon = lexicon_of(["200"], gene2pubmed=tmp_path / "papers", orthologs=tmp_path / "pairs")
    studied = lexicon.orthologues.fame[lexicon.genes.group] > 0
    assert lexicon.genes.ids[studied].tolist() == [7, 13]
    assert routes(lexicon, "opioid receptor 1") == {7: Route.PARTIAL}


def test_paralogues_never_share_a_group(lexicon_of, tmp_path):
    (tmp_path / "pairs").write_text("9606\t5\tOrtholog\t10090\t11\n9606\t1\tOrtholog\t10090\t11\n")
    genes = lexicon_of(orthologs=tmp_path / "pairs").genes
    assert genes.ids[genes.group == genes.group[0]].tolist() == [1, 11]


def test_a_subspecies_with_a_handful_of_genes_is_dropped(gene_info):
    class Hominins:
        def species(self, taxa):
            return np.full(len(taxa), 9606)

    many = [(9606, gene, f"G{gene}", "-", "-") for gene in range(1, 102)]
    path = gene_info(*many, (741158, 500, "16S rRNA", "-", "-"))
    assert read_genes([path], Hominins())["gene"].to_pylist() == list(range(1, 102))
