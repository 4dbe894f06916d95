"""From settings to a concept model."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from normspark.arrays import run_starts
from normspark.concepts.contes import Contes, mean_vectors
from normspark.concepts.examples import Examples, load_examples, training_names
from normspark.concepts.finder import Finder
from normspark.concepts.gazetteer import Gazetteer
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.honor import Honor
from normspark.concepts.model import AnyLinker, Catalogue, ConceptModel
from normspark.concepts.names import Names
from normspark.concepts.projection import ancestor_vectors, fit_projection, fold_concepts
from normspark.concepts.settings import DEFAULT_TYPE, ConceptSettings
from normspark.concepts.space import WordSpace
from normspark.concepts.spotter import Spotter
from normspark.concepts.tomap import ExactMatch, ToMap
from normspark.concepts.topic import Topic
from normspark.concepts.train_finder import build_lexicon, can_train_finder, train_finder
from normspark.concepts.train_linker import train_linker
from normspark.embeddings.vectors import WordVectors
from normspark.errors import InputError
from normspark.formats.annotated import canonical_type
from normspark.formats.ontology import Ontology, read_ontology
from normspark.formats.tabular import read_names
from normspark.progress import say_counts, step
from normspark.text.names import NameIndex


def train_concepts(
    settings: ConceptSettings, vectors: WordVectors | None, with_tagger: bool = True
) -> ConceptModel:
    """Without the tagger, training is quicker and the model finds only names. Linking is the same."""
    if settings.method in ("contes", "honor") and vectors is None:
        raise InputError(f"the method {settings.method} needs word vectors; give --embeddings")
    blocked, allowed, topic = _name_list(settings.block), _name_list(settings.allow), _topic(settings.topic)
    whole = read_ontology(settings.ontology)
    ontology = whole.under(settings.roots)
    examples = load_examples(settings, whole, ontology)
    names = training_names(ontology, examples)
    if settings.train_on == "examples" and not names.is_example.any():
        raise InputError(
            "train_on is 'examples', but there are none; give --examples, or train on the labels"
        )
    counts = {
        "concepts": len(ontology.concepts),
        "names": int((~names.is_example).sum()),
        "examples": len(examples.annotations),
    }
    say_counts(f"Read for {settings.type}", counts)

    catalogue = _catalogue(ontology)
    with step("Training the linker"):
        linker = _train_linker(settings, names, catalogue, vectors)
    with step("Training the mention finder"):
        finder = _train_finder(names, examples.in_context() if with_tagger else Examples([]), vectors)
    spotter = Spotter(finder, topic, settings.off_topic == "names", blocked, allowed)
    span_types = {annotation.type for annotation in examples.annotations} | {canonical_type(settings.type)}
    span_types -= {"", DEFAULT_TYPE}
    return ConceptModel(settings.type, frozenset(span_types), catalogue, linker, spotter, settings.threshold)


def _train_linker(
    settings: ConceptSettings, names: Names, catalogue: Catalogue, vectors: WordVectors | None
) -> AnyLinker:
    labels = names[~names.is_example]
    chosen = {"examples": names[names.is_example], "labels": labels, "both": names}[settings.train_on]
    hierarchy = catalogue.hierarchy
    if settings.method == "default":
        return train_linker(
            chosen, catalogue.labels.to_pylist(), hierarchy, WordSpace.build(vectors) if vectors else None
        )
    if settings.method == "exact":
        root = np.bincount(hierarchy.ancestors)[: len(catalogue.labels)].argmax()
        return ExactMatch.build(chosen, "folded", otherwise=int(root))
    if settings.method == "tomap" or vectors is None:
        return ToMap.build(chosen)
    # As its authors ran it, CONTES learns a mention's first concept only, and HONOR's ToMap reads the labels.
    chosen = chosen[run_starts(chosen.mention) | ~chosen.is_example]
    targets = ancestor_vectors(hierarchy, decay=1.0)
    projection = fit_projection(mean_vectors(vectors, chosen.phrases.batch), chosen.concept, targets)
    contes = Contes(
        vectors, fold_concepts(projection, targets)[: len(catalogue.labels)], projection @ projection.T
    )
    return contes if settings.method == "contes" else Honor(ToMap.build(labels), contes)


def _train_finder(names: Names, examples: Examples, vectors: WordVectors | None) -> Finder | Gazetteer:
    if not can_train_finder(examples):
        return Gazetteer.build(names.text)
    labels = names[~names.is_example]
    return train_finder(examples, build_lexicon(Gazetteer.build(labels.text), labels.phrases), vectors)


def _catalogue(ontology: Ontology) -> Catalogue:
    def strings(values: list[str]) -> pa.Array:
        return pa.array(values, pa.string())

    return Catalogue(
        strings([concept.id for concept in ontology.concepts + ontology.outer]),
        strings([concept.label for concept in ontology.concepts]),
        Hierarchy.build(ontology.parent_rows()),
        strings(list(ontology.aliases)),
        strings(list(ontology.aliases.values())),
    )


def _topic(path: Path | None) -> Topic | None:
    if path is None:
        return None
    words = read_names(path)
    wrong = next((word for word in words if not word.replace("*", "").isalpha()), None)
    if wrong or not words:
        cause = f"{wrong!r} is not one word" if wrong else "holds no words"
        raise InputError(f"{path}: {cause}; give one word on each line, with * for any letters")
    return Topic.of(words)


def _name_list(path: Path | None) -> NameIndex:
    return NameIndex.build(read_names(path) if path else [], "singular")
