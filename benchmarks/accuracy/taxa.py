"""The taxon model on BB4's microorganisms, S800 and Linnaeus."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import DATA, MODELS, print_table
from normspark.annotator import Annotator
from normspark.evaluation.comparison import Comparison, compare
from normspark.evaluation.metrics import document_scores, link_scores
from normspark.evaluation.prediction import predict
from normspark.formats.documents import read_documents
from normspark.taxa.taxonomy import Level, tax_id

BB4_DEV = DATA / "biotopes/bb4/BioNLP-OST-2019_BB-norm_dev"
SPECIES_CORPORA = {
    "S800 test": DATA / "taxonomy/s800/SPECIES_Test.PubTator",
    "Linnaeus test": DATA / "taxonomy/linnaeus/Linnaeus_Test.PubTator",
}


def run(annotator: Annotator, corpus: Path, given_spans: bool, as_species: bool) -> list[Comparison]:
    """Merged ids count as their replacements. A gold id that the taxdump lacks stays, as a miss."""
    (model,) = annotator.models.values()

    def resolve(concept_id: str) -> str | None:
        taxon = model.taxonomy.current(tax_id(concept_id))
        if not taxon or not as_species:
            return str(taxon or concept_id)
        return str(model.taxonomy.species(taxon)) if model.taxonomy.levels(taxon) >= Level.SPECIES else None

    documents = list(read_documents([corpus]))
    return compare(documents, predict(annotator, documents, given_spans), model.entity_types, resolve)


def rows(annotator: Annotator) -> Iterator[tuple[str, object]]:
    linked = link_scores(run(annotator, BB4_DEV, given_spans=True, as_species=False))
    yield "BB4 dev microorganisms, given spans, exact", linked["exact"]
    for name, corpus in SPECIES_CORPORA.items():
        scores = document_scores(run(annotator, corpus, given_spans=False, as_species=True))
        detail = f"precision {scores['precision'].value:.3f}, recall {scores['recall'].value:.3f}"
        yield f"{name}, species, document F1", f"{scores['f1']}; {detail}"


if __name__ == "__main__":
    print_table(["Taxa", "Score (95% interval)"], rows(Annotator.load(MODELS / "taxon")))
