"""Score models of any kind against annotated documents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from normspark.annotator import Annotator
from normspark.concepts.model import ConceptModel
from normspark.errors import InputError
from normspark.evaluation.bootstrap import Score
from normspark.evaluation.comparison import Comparison, Pair, compare
from normspark.evaluation.gold import Gold, align
from normspark.evaluation.metrics import concepts_of, detection_scores, document_scores, link_scores
from normspark.evaluation.prediction import predict
from normspark.evaluation.wang import Wang, identity
from normspark.formats.annotated import Annotation, Document

SCORE_COLUMNS = "group", "mentions", "metric", "value", "low", "high"


class Evaluation:
    def __init__(self, annotator: Annotator, documents: Sequence[Document], given_spans: bool) -> None:
        self.given_spans = given_spans
        self.models = [(model, model.vocabulary()) for model in annotator.models.values()]
        self.types = [model.entity_types[0] for model, _ in self.models]
        if len(set(self.types)) < len(self.types):
            raise InputError(
                f"the models' types ({', '.join(self.types)}) repeat; evaluate them one at a time"
            )
        self.gold = self._align(documents, "the gold documents")
        # Numbered afresh, since corpora and tables that are read together may reuse an id.
        numbered = [replace(document, id=str(at)) for at, document in enumerate(self.gold.documents)]
        compared = compare(numbered, predict(annotator, numbered, given_spans), self.types)
        self.comparisons = [
            replace(c, document=d) for c, d in zip(compared, self.gold.documents, strict=True)
        ]
        # Genes and taxa are right or wrong; only an ontology gives credit for being near.
        ontologies = [
            vocabulary.parents for model, vocabulary in self.models if isinstance(model, ConceptModel)
        ]
        edges = [(row["concept_id"], row["parent_id"]) for table in ontologies for row in table.to_pylist()]
        self.wang = Wang(edges) if ontologies else None

    def scores(self, training: Sequence[Document] = ()) -> list[tuple[object, ...]]:
        """Overall, by type, and by whether all of a mention's concepts occur in the `training` documents."""
        return [
            (group, mentions, metric, *(f"{number:.4f}" for number in (score.value, *score.interval())))
            for group, mentions, scores in self._groups(training)
            for metric, score in scores.items()
            if mentions
        ]

    def metrics(self, keep: Callable[[Annotation], bool] = bool) -> dict[str, Score]:
        """The scores of the annotations that `keep` accepts; by default, all."""
        kept = [
            Comparison(each.document, list(filter(keep, each.gold)), list(filter(keep, each.predicted)))
            for each in self.comparisons
        ]
        if self.given_spans:
            return link_scores(kept, self.wang)
        by_document = {f"document_{name}": score for name, score in document_scores(kept).items()}
        return detection_scores(kept, self.wang or identity) | by_document

    def pairs(self, comparison: Comparison) -> list[Pair]:
        return (comparison.pair_given if self.given_spans else comparison.pair_found)(self.wang or identity)

    def _groups(self, training: Sequence[Document]) -> Iterator[tuple[str, int, dict[str, Score]]]:
        yield "all", self._count(bool), self.metrics()
        for entity_type in self.types if len(self.types) > 1 else ():
            is_type = _has_type(entity_type)
            yield entity_type, self._count(is_type), self.metrics(is_type)
        if training:
            examples = self._align(training, "the training documents").documents
            seen = concepts_of(annotation for document in examples for annotation in document.annotations)
            for group, wanted in ("seen", True), ("unseen", False):
                in_group = _is_seen(seen, wanted)
                yield group, self._count(in_group), self._gold_side_metrics(in_group)

    def _gold_side_metrics(self, keep: Callable[[Annotation], bool]) -> dict[str, Score]:
        """Predictions stay whole: a prediction has no group, so in raw text a group has recall alone."""
        if self.given_spans:
            return link_scores(
                [replace(c, gold=list(filter(keep, c.gold))) for c in self.comparisons], self.wang
            )
        matches = ([p.similarity for p in self.pairs(c) if p.gold and keep(p.gold)] for c in self.comparisons)
        return {"recall": Score([(sum(values), len(values)) for values in matches])}

    def _count(self, keep: Callable[[Annotation], bool]) -> int:
        gold = (annotation for comparison in self.comparisons for annotation in comparison.gold)
        return sum(keep(annotation) for annotation in gold if annotation.ids or not self.given_spans)

    def _align(self, documents: Sequence[Document], name: str) -> Gold:
        gold = align(documents, self.models)
        if sum(len(each.ids) for document in gold.documents for each in document.annotations) == len(
            gold.unknown
        ):
            found = sorted(
                {each.type or "untyped" for document in documents for each in document.annotations}
            )
            raise InputError(
                f"{name} have no {' or '.join(self.types)} mention with an id that the model knows (their "
                f"types: {', '.join(found) or 'none'}); give documents annotated with the model's vocabulary"
            )
        return gold


def _has_type(entity_type: str) -> Callable[[Annotation], bool]:
    return lambda annotation: annotation.type == entity_type


def _is_seen(seen: set[str], wanted: bool) -> Callable[[Annotation], bool]:
    return lambda annotation: bool(annotation.ids) and seen.issuperset(annotation.ids) == wanted
