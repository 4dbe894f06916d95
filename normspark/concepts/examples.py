"""Annotated examples: which of them are this model's, and whether they fit the ontology."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from normspark.concepts.mentions import spelled_out
from normspark.concepts.names import Names, Source
from normspark.concepts.settings import ConceptSettings
from normspark.errors import InputError
from normspark.formats.annotated import Annotation, Document, canonical_type
from normspark.formats.documents import held_out_ids, read_annotated, source_id
from normspark.formats.ontology import Ontology
from normspark.progress import say
from normspark.text.batch import Batch
from normspark.text.spans import Spans

MIN_WITNESSES = 5  # distinct mentions that spell a name, for the check of versions to say anything
MAX_DISAGREEMENT = 0.6  # annotators often choose another concept than the named one, but never mostly


@dataclass(frozen=True, eq=False)
class Examples:
    """Documents that hold only the annotations of this model."""

    documents: list[Document]

    @cached_property
    def batch(self) -> Batch:
        return Batch([document.text for document in self.documents])

    @cached_property
    def annotations(self) -> list[Annotation]:
        return [annotation for document in self.documents for annotation in document.annotations]

    @cached_property
    def document(self) -> np.ndarray:
        """Each annotation's document."""
        return np.repeat(np.arange(len(self.documents)), [len(d.annotations) for d in self.documents])

    @cached_property
    def spans(self) -> Spans:
        return self.batch.spans(self.document, [annotation.fragments for annotation in self.annotations])

    @cached_property
    def article(self) -> np.ndarray:
        """A number for each document, shared by the passages of one article, which no fold may split."""
        numbers: dict[str, int] = {}
        return np.array([numbers.setdefault(source_id(d.id), len(numbers)) for d in self.documents], int)

    def in_context(self) -> "Examples":
        """The documents that are more than a bare name, and so show what is not a mention."""
        return Examples(
            [
                d
                for d in self.documents
                if all(a.quote(d.text).strip() != d.text.strip() for a in d.annotations)
            ]
        )


def load_examples(settings: ConceptSettings, whole: Ontology, chosen: Ontology) -> Examples:
    """`chosen` is the part of the `whole` ontology that the model links to."""
    held_out = held_out_ids(settings.holdout)
    documents: list[Document] = []
    for path in settings.examples:
        read = list(read_annotated([path]))
        if not settings.ignore_version:
            _check_version(path, read, whole, settings.ontology)
        own = _own_annotations(path, read, settings, chosen)
        documents += [document for document in own if source_id(document.id) not in held_out]
    return Examples(documents)


def training_names(ontology: Ontology, examples: Examples) -> Names:
    """The ontology's names, then the examples' mentions with their abbreviations written out."""
    rows = [
        (name, row, source, -1, -1)
        for row, concept in enumerate(ontology.concepts)
        for source, group in enumerate([[concept.label], concept.exact_synonyms, concept.other_synonyms])
        for name in group
    ]
    mentions = zip(examples.annotations, spelled_out(examples.batch, examples.spans), strict=True)
    for mention, (annotation, text) in enumerate(mentions):
        concepts = dict.fromkeys(row for row in map(ontology.row, annotation.ids) if row is not None)
        rows += [
            (text, row, Source.EXAMPLE, mention, examples.article[examples.document[mention]])
            for row in concepts
        ]
    texts, *columns = zip(*rows, strict=True)
    return Names(list(texts), *map(np.array, columns))


def _own_annotations(
    path: Path, documents: Sequence[Document], settings: ConceptSettings, ontology: Ontology
) -> list[Document]:
    """Keep the annotations of the model's type, or else of the types whose ids are mostly its concepts."""
    labelled, known = Counter[str](), Counter[str]()
    for annotation in (a for document in documents for a in document.annotations if a.ids):
        labelled[annotation.type] += 1
        known[annotation.type] += any(ontology.row(concept) is not None for concept in annotation.ids)
    own_type = canonical_type(settings.type)
    types = {own_type} if known[own_type] else {kind for kind in labelled if 2 * known[kind] > labelled[kind]}
    if untyped := known[""] > 0:
        types.add("")
    if not types:
        ids = [concept for document in documents for a in document.annotations for concept in a.ids]
        cause = (
            f"its ids, such as {ids[0]}, are not concepts of {settings.ontology}"
            if ids
            else "no span has an id"
        )
        under = f" under {', '.join(settings.roots)}" if ids and settings.roots else ""
        raise InputError(f"{path}: {cause}{under}; give examples labelled with this ontology's ids")
    if unknown := sum(labelled[kind] - known[kind] for kind in types):
        say(f"{path}: {unknown:,} examples have no id among the model's concepts and teach no link")

    def is_own(annotation: Annotation) -> bool:
        if untyped and not annotation.type:
            return any(ontology.row(concept) is not None for concept in annotation.ids)
        return annotation.type in types

    kept = [
        replace(document, annotations=tuple(filter(is_own, document.annotations))) for document in documents
    ]
    return [document for document in kept if document.annotations or not untyped]


def _check_version(path: Path, documents: Sequence[Document], ontology: Ontology, source: Path) -> None:
    """Renumbering leaves every id valid, so the witnesses are the mentions that spell a concept's name."""
    named: dict[str, set[int]] = {}
    for row, concept in enumerate(ontology.concepts):
        for name in concept.names:
            named.setdefault(name.casefold(), set()).add(row)
    labels: dict[str, set[int]] = {}
    for document in documents:
        for annotation in document.annotations:
            rows = {row for row in map(ontology.row, annotation.ids) if row is not None}
            if rows and (text := annotation.quote(document.text).casefold()) in named:
                labels.setdefault(text, set()).update(rows)
    wrong = [text for text, rows in labels.items() if not rows & named[text]]
    if len(labels) >= MIN_WITNESSES and len(wrong) > MAX_DISAGREEMENT * len(labels):
        meant, given = (ontology.concepts[min(rows[wrong[0]])] for rows in (named, labels))
        raise InputError(
            f"{path}: labelled against another version of {source}. Of {len(labels)} mentions that spell a "
            f"concept's name, {len(wrong)} have another id: {wrong[0]!r} is {meant.id} here, but is labelled "
            f"{given.id} ({given.label}). Give the version that the examples used, or pass --ignore-version"
        )
