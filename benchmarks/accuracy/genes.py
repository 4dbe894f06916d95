"""The gene model on BC2GM, BC2GN, NLM-Gene and BioRED, beside Gilda on the same gene_info files and texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.common import DATA, MODELS, print_table
from normspark import storage
from normspark.annotator import Annotator
from normspark.embeddings.vectors import WordVectors
from normspark.evaluation.bc2gm import Span, official_f
from normspark.evaluation.bootstrap import Score
from normspark.evaluation.metrics import set_scores
from normspark.formats.annotated import Document
from normspark.formats.bc2gm import read_bc2gm
from normspark.formats.documents import read_documents
from normspark.genes.examples import Examples, gene_ids
from normspark.genes.lexicon import PREFIX, Genes
from normspark.genes.model import LIKELY, GeneModel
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
    spotted = spotter.find(Scan(batch, gazetteer), known_bonus=0)
    spans = spotted.spans[spotted.chance >= LIKELY]
    found: list[set[Span]] = [set() for _ in sentences]
    for doc, start, end in zip(
        batch.doc[spans.first], batch.start[spans.first], batch.end[spans.stop - 1], strict=True
    ):
        found[doc].add((start - batch.doc_start[doc], end - batch.doc_start[doc]))
    return found


@dataclass(frozen=True)
class Task:
    """Finding each document's set of genes."""

    name: str
    documents: list[Document]
    gold: list[set[int]]
    only_species: tuple[int, ...] = ()
    scored: Set[int] | None = None  # the genes that count in the output, if not all

    def scores(self, found: Iterable[set[int]]) -> dict[str, Score]:
        kept = [ids if self.scored is None else ids & self.scored for ids in found]
        return set_scores(zip(self.gold, kept, strict=True))

    def run(self, model: GeneModel) -> dict[str, Score]:
        annotator = Annotator({"gene": replace(model, only_species=self.only_species)})
        found: list[set[int]] = [set() for _ in self.documents]
        for row in annotator.annotate(each.text for each in self.documents).to_pylist():
            if row["concept_id"]:
                found[int(row["doc_id"])].add(int(row["concept_id"].removeprefix(PREFIX)))
        return self.scores(found)


def tasks(genes: Genes) -> Iterator[Task]:
    listed = defaultdict(set)
    for line in (GENES / "bc2gn/bc2GNtest.genelist").read_text(encoding="utf-8").splitlines():
        pmid, gene = line.split("\t")[:2]
        listed[pmid].add(int(gene))
    documents = list(read_documents([GENES / "bc2gn/bc2GNtestdocs"]))
    gold, human = [listed[each.id] for each in documents], set(genes.ids[genes.species == HUMAN].tolist())
    yield Task("BC2GN test, restricted to human", documents, gold, only_species=(HUMAN,))
    yield Task("BC2GN test, all species, human rows", documents, gold, scored=human)
    for name, path in CORPORA.items():
        documents = list(read_documents([path]))
        gold = [{gene for mark in each.annotations for gene in gene_ids(mark)} for each in documents]
        yield Task(f"{name}, all species", documents, gold)


def rows(model: GeneModel) -> Iterator[tuple[str, object, object]]:
    from benchmarks.gilda_peer import build_grounder, gilda_annotate

    genes, grounder = model.lexicon.genes, build_grounder(sorted((GENES / "gene_info").iterdir()))
    # Gilda ranks organisms in a fixed order. It gets that of their frequency in our training data.
    ranked = dict.fromkeys([*model.scorer.species_shares, *model.lexicon.species])

    def gilda(documents: Sequence[Document], species: Iterable[int]) -> list[list]:
        taxa = [str(taxon) for each in species for taxon in np.unique(genes.taxon[genes.species == each])]
        return [gilda_annotate(grounder, document.text, taxa) for document in documents]

    sentences = read_bc2gm(GENES / "bc2gm/test")
    spans = (
        bc2gm_spans(model, sentences),
        [{(a.start, a.end) for a in each} for each in gilda(sentences, ranked)],
    )
    yield "BC2GM test, official F", *(official_f(sentences, each) for each in spans)
    for task in tasks(genes):
        annotated = gilda(task.documents, task.only_species or ranked)
        peer = task.scores({int(a.matches[0].term.id) for a in each} for each in annotated)
        yield task.name, _cell(task.run(model)), _cell(peer)


def _cell(scores: dict[str, Score]) -> str:
    return f"{scores['f1']}; P {scores['precision'].value:.3f}, R {scores['recall'].value:.3f}"


if __name__ == "__main__":
    header = ["Genes: F1 by document, unless stated", "normspark (95% interval)", "Gilda"]
    print_table(header, rows(storage.load(MODELS / "gene", GeneModel)))
