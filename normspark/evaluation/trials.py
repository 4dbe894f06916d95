"""One trial of a sweep, and the folder of inputs that is all it reads."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from normspark.annotator import ALGORITHM_VERSION, Annotator
from normspark.concepts.settings import ConceptSettings
from normspark.concepts.train import train_concepts
from normspark.digests import digest
from normspark.embeddings.corpus import build_preprocessor, corpus_lines
from normspark.embeddings.settings import EmbeddingSettings, Preprocessing
from normspark.embeddings.train import train_vectors
from normspark.embeddings.vectors import WordVectors
from normspark.errors import InputError
from normspark.evaluation.evaluate import Evaluation
from normspark.evaluation.grid import Run, SweepSettings, Trial
from normspark.formats.annotated import Document
from normspark.formats.bioc import write_bioc
from normspark.formats.documents import read_annotated, read_documents, source_id
from normspark.formats.ontology import read_ontology
from normspark.formats.taxdump import read_taxdump

TEXTS, EXAMPLES, GOLD, ONTOLOGY, TAXDUMP = "texts.jsonl", "examples.xml", "gold.xml", "ontology", "taxdump"
_BATCH_DOCUMENTS = 2000

Scores = dict[str, float]


def gather_inputs(settings: SweepSettings, folder: Path) -> str:
    """Fill the folder that executors get. Returns a digest of all that decides a score, bar the grids."""
    read_ontology(settings.ontology).under(
        settings.roots
    )  # so that a bad file fails here, under its own name
    (folder / ONTOLOGY).mkdir()
    shutil.copy(settings.ontology, folder / ONTOLOGY)
    if settings.taxdump:
        read_taxdump(settings.taxdump)
        (shutil.copytree if settings.taxdump.is_dir() else shutil.copyfile)(
            settings.taxdump, folder / TAXDUMP
        )

    gold = list(read_annotated(settings.gold))
    held_out = {source_id(document.id) for document in gold}

    def for_training(documents: Iterable[Document]) -> Iterator[Document]:
        return (document for document in documents if source_id(document.id) not in held_out)

    _write_annotated(gold, folder / GOLD)
    if settings.examples:
        examples = list(for_training(read_annotated(settings.examples)))
        if not examples:
            raise InputError(
                f"{settings.examples[0]}: every example is also in `gold`; score on other documents"
            )
        _write_annotated(examples, folder / EXAMPLES)
    with (folder / TEXTS).open("w", encoding="utf-8") as stream:
        documents = islice(for_training(read_documents(settings.documents)), settings.max_documents)
        stream.writelines(json.dumps(document.text) + "\n" for document in documents)
    fixed = settings.model_dump(include={"type", "roots", "method", "epochs", "min_count"})
    return digest([ALGORITHM_VERSION, fixed, folder])


def run_trial(trial: Trial, settings: SweepSettings, inputs: Path) -> dict[Run, Scores]:
    """Runs on an executor, where the paths in `settings` mean nothing."""
    vectors, gold = _train_vectors(trial, settings, inputs), list(read_annotated([inputs / GOLD]))
    results = {}
    for train_on in trial.training_sets:
        concepts = ConceptSettings(
            ontology=inputs / ONTOLOGY / settings.ontology.name,
            examples=[inputs / EXAMPLES] if settings.examples else [],
            train_on=train_on,
            **settings.model_dump(include={"type", "roots", "method"}),
        )
        annotator = Annotator({"trial": train_concepts(concepts, vectors, with_tagger=False)})
        scores = Evaluation(annotator, gold, given_spans=True).metrics()
        results[Run(trial.embedding, trial.seed, train_on)] = {name: s.value for name, s in scores.items()}
    return results


def _train_vectors(trial: Trial, settings: SweepSettings, inputs: Path) -> WordVectors:
    point = trial.embedding
    preprocessing = Preprocessing(
        stop_words=point.stop_words,
        normalisation=point.normalisation,
        mask_numerals=point.mask_numerals,
        mask_species=inputs / TAXDUMP if point.mask_species else None,
    )
    embedding = EmbeddingSettings(
        window=point.window,
        vector_size=point.vector_size,
        epochs=settings.epochs,
        min_count=settings.min_count,
        seed=trial.seed,
        workers=1,  # a task has one core, and one worker makes the trial repeatable
    )
    preprocessor = build_preprocessor(preprocessing)
    with tempfile.TemporaryDirectory(prefix="normspark-") as scratch:
        shard = Path(scratch, "corpus.txt")
        with (inputs / TEXTS).open(encoding="utf-8") as texts, shard.open("w", encoding="utf-8") as corpus:
            while batch := list(map(json.loads, islice(texts, _BATCH_DOCUMENTS))):
                corpus.writelines(line + "\n" for line in corpus_lines(batch, preprocessor).to_pylist())
        return train_vectors([shard], preprocessor, embedding)


def _write_annotated(documents: Iterable[Document], path: Path) -> None:
    with path.open("wb") as stream:
        write_bioc((replace(document, id=str(at)) for at, document in enumerate(documents)), stream)
