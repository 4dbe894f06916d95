"""Set a mentions table beside gold documents, and pair their annotations."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

import pyarrow as pa

from normspark.evaluation.wang import Similarity, set_similarity
from normspark.formats.annotated import Annotation, Document


@dataclass(frozen=True)
class Pair:
    """A gold annotation and the prediction for it. One side is missing for a miss or a spurious find."""

    gold: Annotation | None
    predicted: Annotation | None
    similarity: float = 0.0


@dataclass(frozen=True)
class Comparison:
    """One document's gold and predicted annotations. A prediction's best concept comes first."""

    document: Document
    gold: list[Annotation]
    predicted: list[Annotation]

    def pair_given(self, similarity: Similarity) -> list[Pair]:
        """Each gold annotation that has a concept, with the prediction for the same span."""
        by_span = {(guess.fragments, guess.type): guess for guess in self.predicted}
        pairs = []
        for gold in self.gold:
            if gold.ids:
                guess = by_span.get((gold.fragments, gold.type))
                pairs.append(
                    Pair(gold, guess, set_similarity(gold.ids, guess.ids if guess else (), similarity))
                )
        return pairs

    def pair_found(self, similarity: Similarity) -> list[Pair]:
        """Pair greedily and one to one, by overlap of spans times similarity of concepts."""
        candidates = [
            (span_jaccard(gold, guess) * set_similarity(gold.ids, guess.ids, similarity), g, p)
            for g, gold in enumerate(self.gold)
            for p, guess in enumerate(self.predicted)
            if gold.start < guess.end and guess.start < gold.end and gold.type == guess.type
        ]
        missed, spurious = dict(enumerate(self.gold)), dict(enumerate(self.predicted))
        pairs = []
        for value, g, p in sorted(candidates, key=lambda candidate: -candidate[0]):
            if value > 0 and g in missed and p in spurious:
                pairs.append(Pair(missed.pop(g), spurious.pop(p), value))
        pairs += [Pair(gold, None) for gold in missed.values()]
        return pairs + [Pair(None, guess) for guess in spurious.values()]


def span_jaccard(a: Annotation, b: Annotation) -> float:
    shared = sum(max(0, min(x[1], y[1]) - max(x[0], y[0])) for x in a.fragments for y in b.fragments)
    return shared / (sum(end - start for start, end in a.fragments + b.fragments) - shared)


def compare(
    documents: Iterable[Document],
    mentions: pa.Table,
    types: Collection[str],
    resolve: Callable[[str], str | None] = str,
) -> list[Comparison]:
    """Keep the annotations and rows of `types`. `resolve` rewrites both sides' ids; None drops one."""

    def select(annotations: Iterable[Annotation]) -> list[Annotation]:
        return [
            replace(annotation, ids=tuple(dict.fromkeys(filter(None, map(resolve, annotation.ids)))))
            for annotation in annotations
            if annotation.type in types
        ]

    predicted = as_annotations(mentions)
    return [Comparison(doc, select(doc.annotations), select(predicted[doc.id])) for doc in documents]


def as_annotations(mentions: pa.Table) -> dict[str, list[Annotation]]:
    """The rows of a mentions table by document, with the rows of one span and type joined."""
    concepts = defaultdict(list)
    for row in mentions.sort_by([("score", "descending")]).to_pylist():
        fragments = tuple((piece["start_offset"], piece["end_offset"]) for piece in row["fragments"] or [row])
        concepts[row["doc_id"], fragments, row["entity_type"]].append(row["concept_id"])
    annotations = defaultdict(list)
    for (doc_id, fragments, entity_type), ids in sorted(concepts.items()):
        annotations[doc_id].append(Annotation(fragments, entity_type, tuple(filter(None, ids))))
    return annotations
