"""The errors of an evaluation, as rows for a person to read."""

import pyarrow as pa
import pyarrow.compute as pc

from normspark.evaluation.comparison import Pair
from normspark.evaluation.evaluate import Evaluation
from normspark.evaluation.metrics import concepts_of
from normspark.formats.annotated import Annotation, Document

MISTAKE_COLUMNS = (
    *("doc_id", "error", "entity_type", "start_offset", "end_offset"),
    *(f"{side}_{part}" for side in ("gold", "predicted") for part in ("text", "ids", "labels")),
    *("similarity", "context"),
)
CONTEXT = 60  # characters on each side


def mistakes(evaluation: Evaluation) -> list[tuple[object, ...]]:
    """A row for every pair of gold and prediction that is less than perfect."""
    wrong = [
        (comparison.document, pair)
        for comparison in evaluation.comparisons
        for pair in evaluation.pairs(comparison)
        if pair.similarity < 1
    ]
    used = concepts_of(side for _, pair in wrong for side in (pair.gold, pair.predicted) if side)
    is_used = pc.field("concept_id").isin(pa.array(used, pa.string()))
    labels = {
        row["concept_id"]: row["label"] or ""
        for _, vocabulary in evaluation.models
        for row in vocabulary.concepts.filter(is_used).to_pylist()
    }
    return [_row(document, pair, labels) for document, pair in wrong]


def _row(document: Document, pair: Pair, labels: dict[str, str]) -> tuple[object, ...]:
    def describe(side: Annotation | None) -> tuple[str, str, str]:
        if side is None:
            return "", "", ""
        return (
            _one_line(side.quote(document.text)),
            "|".join(side.ids),
            "|".join(labels.get(c, "") for c in side.ids),
        )

    span = next(side for side in (pair.gold, pair.predicted) if side)
    context = _one_line(document.text[max(0, span.start - CONTEXT) : span.end + CONTEXT])
    place = document.id, _kind(pair), span.type, span.start, span.end
    return *place, *describe(pair.gold), *describe(pair.predicted), round(pair.similarity, 4), context


def _kind(pair: Pair) -> str:
    if pair.gold and pair.predicted:
        return "wrong_span" if set(pair.gold.ids) == set(pair.predicted.ids) else "wrong_concept"
    return "missed" if pair.gold else "spurious"


def _one_line(text: str) -> str:
    return " ".join(text.split())
