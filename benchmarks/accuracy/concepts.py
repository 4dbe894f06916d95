"""The default concept linker on Bacteria Biotope and NCBI Disease, and the paper's methods on BB3."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import DATA, MODELS, print_table
from normspark import storage
from normspark.annotator import Annotator
from normspark.concepts.settings import ConceptSettings
from normspark.concepts.train import train_concepts
from normspark.embeddings.vectors import WordVectors
from normspark.evaluation.bootstrap import Score
from normspark.evaluation.evaluate import Evaluation
from normspark.formats.documents import read_documents

BB3, BB4, DISEASES = DATA / "biotopes/bb3", DATA / "biotopes/bb4", DATA / "diseases"
BB3_DEV = BB3 / "BioNLP-ST-2016_BB-cat_dev"
BB3_SETTINGS = ConceptSettings(
    ontology=BB3 / "OntoBiotope_BioNLP-ST-2016.obo",
    type="habitat",
    examples=[BB3 / "BioNLP-ST-2016_BB-cat_train"],
)
DISEASE_SETTINGS = ConceptSettings(
    ontology=DISEASES / "medic.obo.gz", type="disease", examples=[DISEASES / "NCBItrainset_corpus.txt"]
)
LINK_METRICS = "wang", "exact", "set_equality", "top_one"


def evaluate(annotator: Annotator, corpus: Path, given_spans: bool = True) -> dict[str, Score]:
    return Evaluation(annotator, list(read_documents([corpus])), given_spans).metrics()


def linker(settings: ConceptSettings, vectors: WordVectors | None, **changes: object) -> Annotator:
    model = train_concepts(settings.model_copy(update=changes), vectors, with_tagger=False)
    return Annotator({"benchmark": model})


def linking_rows(vectors: WordVectors) -> Iterator[list[object]]:
    bb4_dev, disease_test = BB4 / "BioNLP-OST-2019_BB-norm_dev", DISEASES / "NCBItestset_corpus.txt"
    runs = {
        "BB3 dev habitat": (linker(BB3_SETTINGS, vectors), BB3_DEV),
        "BB3 dev habitat, labels alone": (linker(BB3_SETTINGS, vectors, examples=[]), BB3_DEV),
        "BB3 dev habitat, no word vectors": (linker(BB3_SETTINGS, None), BB3_DEV),
        "BB4 dev habitat": (Annotator.load(MODELS / "habitat"), bb4_dev),
        "BB4 dev phenotype": (Annotator.load(MODELS / "phenotype"), bb4_dev),
        "NCBI Disease test": (linker(DISEASE_SETTINGS, vectors), disease_test),
    }
    for name, (annotator, corpus) in runs.items():
        scores = evaluate(annotator, corpus)
        yield [name, *(scores[metric] for metric in LINK_METRICS)]


def finding_rows() -> Iterator[list[object]]:
    annotator = Annotator.load(MODELS / "habitat", MODELS / "phenotype")
    scores = evaluate(annotator, BB4 / "BioNLP-OST-2019_BB-norm+ner_dev", given_spans=False)
    yield ["BB4 dev habitats and phenotypes", scores["ser"], scores["precision"], scores["recall"]]


def paper_rows(vectors: WordVectors) -> Iterator[list[object]]:
    for method in ("exact", "tomap", "contes", "honor"):
        annotators = [
            linker(BB3_SETTINGS, vectors, method=method, train_on=names)
            for names in ("examples", "labels", "both")
        ]
        yield [method, *(evaluate(annotator, BB3_DEV)["wang"].value for annotator in annotators)]


if __name__ == "__main__":
    vectors = storage.load(MODELS / "embeddings", WordVectors)
    tables = {
        ("Concepts, given spans", "Wang", "Exact", "Set equality", "Top concept right"): linking_rows(
            vectors
        ),
        ("Concepts, raw text", "Slot error rate", "Precision", "Recall"): finding_rows(),
        ("The paper's methods, BB3 dev Wang", "Examples", "Labels", "Both"): paper_rows(vectors),
    }
    for header, rows in tables.items():
        print_table(header, list(rows))
