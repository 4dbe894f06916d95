"""The scores of the Bacteria Biotope and BioCreative tasks, by name."""

import math
from collections.abc import Iterable, Sequence, Set

from normspark.evaluation.bootstrap import Score, ratio
from normspark.evaluation.comparison import Comparison, Pair
from normspark.evaluation.wang import Similarity, identity
from normspark.formats.annotated import Annotation


def link_scores(comparisons: Iterable[Comparison], wang: Similarity | None = None) -> dict[str, Score]:
    """For given spans, the means over mentions: `wang` (if given), `exact`, `set_equality` and `top_one`."""
    names = "wang", "exact", "set_equality", "top_one"
    counts: dict[str, list[tuple[float, int]]] = {name: [] for name in names}
    for comparison in comparisons:
        rows = [_link_values(pair) for pair in comparison.pair_given(wang or identity)]
        for name, values in zip(names, zip(*rows, strict=True), strict=False):
            counts[name].append((sum(values), len(rows)))
    return {name: Score(counts[name]) for name in names if wang or name != "wang"}


def _link_values(pair: Pair) -> tuple[float, float, float, float]:
    gold = set(pair.gold.ids if pair.gold else ())
    guesses = pair.predicted.ids if pair.predicted else ()
    shared = len(gold.intersection(guesses))
    # The official exact score ignores extra predictions; set equality does not.
    exact = shared / (2 * len(gold) - shared)
    return pair.similarity, exact, gold == set(guesses), not gold.isdisjoint(guesses[:1])


def detection_scores(
    comparisons: Iterable[Comparison], similarity: Similarity = identity
) -> dict[str, Score]:
    """For raw text, the +ner scores: `ser` (slot error rate), `precision`, `recall` and `f1`."""
    counts = []
    for comparison in comparisons:
        matches = [pair.similarity for pair in comparison.pair_found(similarity) if pair.similarity]
        counts.append((sum(matches), len(comparison.gold), len(comparison.predicted), len(matches)))
    return {"ser": Score(counts, _slot_error_rate), **_retrieval_scores(counts)}


def _slot_error_rate(matched: float, references: float, predictions: float, pairs: float) -> float:
    return ratio(math.floor(pairs - matched) + (predictions - pairs) + (references - pairs), references)


def document_scores(comparisons: Iterable[Comparison]) -> dict[str, Score]:
    """Micro `precision`, `recall` and `f1` over distinct (document, concept) pairs."""
    return set_scores((concepts_of(each.gold), concepts_of(each.predicted)) for each in comparisons)


def set_scores(documents: Iterable[tuple[Set[object], Set[object]]]) -> dict[str, Score]:
    """Micro `precision`, `recall` and `f1`, from each document's (gold, predicted) sets."""
    return _retrieval_scores([(len(gold & found), len(gold), len(found)) for gold, found in documents])


def concepts_of(annotations: Iterable[Annotation]) -> set[str]:
    return {concept for annotation in annotations for concept in annotation.ids}


def _retrieval_scores(counts: Sequence[Sequence[float]]) -> dict[str, Score]:
    """From each document's matches, references and predictions."""
    return {
        "precision": Score([(matched, found) for matched, _, found, *_ in counts]),
        "recall": Score([(matched, gold) for matched, gold, *_ in counts]),
        "f1": Score([(2 * matched, gold + found) for matched, gold, found, *_ in counts]),
    }
