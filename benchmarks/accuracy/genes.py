"""The gene model on BC2GM, BC2GN, NLM-Gene and BioRED, beside Gilda on the same gene_info files and texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from gilda import Grounder

from benchmarks.common import DATA, MODELS, print_table
from benchmarks.gilda_peer import build_grounder, gilda_annotate
from normspark import storage
from normspark.annotator import Annotator
from normspark.embeddings.vectors import WordVectors
from normspark.evaluation.bc2gm import Span, official_f
from normspark.evaluation.metrics import set_scores
from normspark.formats.annotated import Document
from normspark.formats.bc2gm import read_bc2gm
from normspark.formats.documents import read_documents
from normspark.genes.examples import Examples, gene_ids
from normspark.genes.lexicon import PREFIX
from normspark.genes.model import GENE, LIKELY, GeneModel
from normspark.genes.proposals import Scan
from normspark.genes.spotter_training import train_spotter
from normspark.text.batch import Batch

GENES = DATA / "genes"
HUMAN = 9606
CORPORA = {
    "NLM-Gene test": GENES / "nlm_gene/NLMgene_Test.PubTator",
    "BioRED dev": GENES / "biored/Dev.PubTator",
}


def bc2gm_spans(model: GeneModel, sentences: Sequence[Document]) -> list[set[Span]]:
    """By a spotter trained on BC2GM alone, whose spans take in words such as "human" and "promoter"."""
    vectors, gazetteer = storage.load(MODELS / "embeddings", WordVectors), model.lexicon.gazetteer
    spotter, _ = train_spotter(Examples.of(read_bc2gm(GENES / "bc2gm/train")), gazetteer, vectors)
    batch = Batch([sentence.text for sentence in sentences])
    spotted = spotter.find(Scan(batch, gazetteer))
    spans = spotted.spans[spotted.chance >= LIKELY]
    found: list[set[Span]] = [set() for _ in sentences]
    for doc, start, end in zip(
        batch.doc[spans.first], batch.start[spans.first], batch.end[spans.stop - 1], strict=True
    ):
        found[doc].add((start - batch.doc_start[doc], end - batch.doc_start[doc]))
    return found


def our_genes(model: GeneModel, documents: Sequence[Document]) -> list[set[int]]:
    found: list[set[int]] = [set() for _ in documents]
    for row in Annotator({"gene": model}).annotate(each.text for each in documents).to_pylist():
        if row["concept_id"]:
            found[int(row["doc_id"])].add(int(row["concept_id"].removeprefix(PREFIX)))
    return found


def gilda_genes(
    grounder: Grounder, documents: Sequence[Document], organisms: Sequence[str]
) -> list[set[int]]:
    return [
        {int(each.matches[0].term.id) for each in gilda_annotate(grounder, document.text, organisms)}
        for document in documents
    ]


def document_f1(gold: Sequence[set[int]], found: Sequence[set[int]]) -> str:
    scores = set_scores(zip(gold, found, strict=True))
    return f"{scores['f1']}; P {scores['precision'].value:.3f}, R {scores['recall'].value:.3f}"


def bc2gn() -> tuple[list[Document], list[set[int]]]:
    listed = defaultdict(set)
    for line in (GENES / "bc2gn/bc2GNtest.genelist").read_text(encoding="utf-8").splitlines():
        pmid, gene = line.split("\t")[:2]
        listed[pmid].add(int(gene))
    documents = list(read_documents([GENES / "bc2gn/bc2GNtestdocs"]))
    return documents, [listed[document.id] for document in documents]


def rows(model: GeneModel, grounder: Grounder) -> Iterator[tuple[str, object, object]]:
    genes = model.lexicon.genes
    human = set(genes.ids[genes.species == HUMAN].tolist())
    # Gilda ranks organisms in a fixed order. It gets that of their frequency in our training data.
    organisms = [
        str(taxon)
        for species in dict.fromkeys([*model.scorer.species_shares, *model.lexicon.species])
        for taxon in np.unique(genes.taxon[genes.species == species])
    ]

    sentences = read_bc2gm(GENES / "bc2gm/test")
    peer = [{(a.start, a.end) for a in gilda_annotate(grounder, each.text, organisms)} for each in sentences]
    yield (
        "BC2GM test, official F",
        official_f(sentences, bc2gm_spans(model, sentences)),
        official_f(sentences, peer),
    )

    documents, gold = bc2gn()
    found = (
        our_genes(replace(model, only_species=(HUMAN,)), documents),
        gilda_genes(grounder, documents, [str(HUMAN)]),
    )
    yield "BC2GN test, restricted to human", *(document_f1(gold, each) for each in found)
    found = our_genes(model, documents), gilda_genes(grounder, documents, organisms)
    yield (
        "BC2GN test, all species, human rows",
        *(document_f1(gold, [ids & human for ids in each]) for each in found),
    )

    for name, path in CORPORA.items():
        documents = list(read_documents([path]))
        gold = [
            {gene for a in each.annotations if a.type == GENE for gene in gene_ids(a)} for each in documents
        ]
        found = our_genes(model, documents), gilda_genes(grounder, documents, organisms)
        yield f"{name}, all species", *(document_f1(gold, each) for each in found)


if __name__ == "__main__":
    gilda = build_grounder(sorted((GENES / "gene_info").iterdir()))
    header = ["Genes: F1 by document, unless stated", "normspark (95% interval)", "Gilda"]
    print_table(header, rows(storage.load(MODELS / "gene", GeneModel), gilda))
