from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normspark import storage
from normspark.annotator import Annotator
from normspark.genes.model import GeneModel
from normspark.genes.senses import Scored

HUMAN, MOUSE = "NCBITaxon:9606", "NCBITaxon:10090"
TEXTS = [
    "Expression of leptin was reduced in patients with cancer.",
    "Expression of leptin was reduced in mice.",
    "The recA gene of Escherichia coli.",
    "Phosphorylation of ERK1/2 rose in human cells.",
    "tumor necrosis factor (TNF",
    "(",
    "human",
    "",
]


def test_the_organism_decides_between_orthologues(sample_genes, rows_of):
    assert rows_of(sample_genes, TEXTS[0]) == [("leptin", "NCBIGene:3952", HUMAN)]
    assert rows_of(sample_genes, TEXTS[1]) == [("leptin", "NCBIGene:16846", MOUSE)]


def test_a_gene_of_an_organism_without_a_lexicon_is_not_linked(sample_genes, rows_of):
    assert rows_of(sample_genes, "Expression of Escherichia coli PTEN was reduced.") == [
        ("PTEN", None, "NCBITaxon:562")
    ]


def test_a_no_break_hyphen_is_read_as_a_hyphen_and_quoted_as_written(sample_genes, rows_of):
    text = "Expression of IL-6 and p-PTEN was reduced in mice."
    expected = [(name.replace("-", "\u2011"), *ids) for name, *ids in rows_of(sample_genes, text)]
    assert rows_of(sample_genes, text.replace("-", "\u2011")) == expected
    assert expected[0][0] == "IL\u20116"


def test_a_restriction_never_overrules_the_text(sample_genes, rows_of):
    restricted = replace(sample_genes, only_species=(9606,))
    assert rows_of(restricted, TEXTS[0]) == [("leptin", "NCBIGene:3952", HUMAN)]
    assert rows_of(restricted, TEXTS[1]) == [("leptin", None, MOUSE)]


def test_a_restriction_settles_a_doubt_and_no_more(sample_genes):
    restricted = replace(sample_genes, only_species=(9606,))
    genes = sample_genes.lexicon.genes.rows(np.array([5728, 19211]))
    doubt = Scored(np.zeros(2, int), np.zeros(2, int), genes, np.zeros(2, int), np.array([0.4, 0.9]))
    chosen = restricted.choose(doubt, least=np.array([0.3]))
    assert (chosen.gene.tolist(), chosen.chance.tolist()) == ([genes[0]], [0.9])


def test_every_given_name_gets_a_row(sample_genes):
    rows = Annotator({"gene": sample_genes}).link(["TP53", "no such thing", " ", "x" * 500]).to_pylist()
    assert [row["concept_id"] for row in rows] == ["NCBIGene:7157", None, None, None]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(TEXTS) | st.text(max_size=20), max_size=4))
def test_rows_do_not_depend_on_the_batch(sample_genes, texts):
    annotator = Annotator({"gene": sample_genes})
    alone = [row for text in texts for row in annotator.annotate([text]).drop(["doc_id"]).to_pylist()]
    assert annotator.annotate(texts).drop(["doc_id"]).to_pylist() == alone


def test_a_saved_model_works_alone(sample_genes, tmp_path, rows_of):
    storage.save(sample_genes, tmp_path / "gene")
    loaded = storage.load(tmp_path / "gene", GeneModel)
    assert rows_of(loaded, TEXTS[1]) == rows_of(sample_genes, TEXTS[1]) != []
    concepts = loaded.vocabulary().concepts.to_pylist()
    assert {
        "concept_id": "NCBIGene:22059",
        "label": "Trp53",
        "entity_type": "gene",
        "taxon_id": MOUSE,
    } in concepts


@pytest.mark.realdata
@pytest.mark.parametrize(
    ("text", "name", "genes"),
    [
        ("Phosphorylation of Smad1/5 was reduced in mouse embryos.", "Smad1/5", [17125, 17129]),
        ("Serum interleukin-6 (IL-6) was raised in rats.", "IL-6", [24498]),
        ("Expression of shha and pax6a was reduced in zebrafish embryos.", "shha", [30269]),
        ("Loss of Trp53 expression causes tumours.", "Trp53", [22059]),
        ("The recA and gyrA genes of Escherichia coli were sequenced.", "recA", []),
        ("We cloned chicken IL-6 and measured its expression.", "IL-6", []),
        ("The ammonia plasma coating (APC) of steel was tested. APC lasted longer.", "APC", []),
        ("Patients with a low eGFR had more albumin in their urine.", "eGFR", []),
        ("Expression of the CNTF receptor was raised in human glioma.", "CNTF receptor", [1271]),
    ],
)
def test_the_default_model(default_models, rows_of, text, name, genes):
    rows = rows_of(storage.load(default_models / "gene", GeneModel), text)
    assert sorted({gene for found, gene, _ in rows if found == name and gene}) == [
        f"NCBIGene:{n}" for n in genes
    ]


@pytest.mark.realdata
def test_a_bacterial_gene_keeps_its_row_and_its_organism(default_models, rows_of):
    model = storage.load(default_models / "gene", GeneModel)
    rows = Annotator({"gene": model}).annotate("The recA and gyrA genes of E. coli were sequenced.")
    assert rows.select(["text", "entity_type", "concept_id", "taxon_id"]).to_pylist() == [
        {"text": name, "entity_type": "gene", "concept_id": None, "taxon_id": "NCBITaxon:562"}
        for name in ("recA", "gyrA")
    ]
