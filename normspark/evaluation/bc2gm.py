"""BC2GM's official score, which accepts the annotators' alternative spans."""

from collections.abc import Sequence, Set

from normspark.evaluation.bootstrap import Score
from normspark.formats.annotated import Document

Span = tuple[int, int]


def official_f(sentences: Sequence[Document], found: Sequence[Set[Span]]) -> Score:
    """A gene is found by its span or an overlapping alternative. An alternative is never a false positive."""
    counts = []
    for sentence, spans in zip(sentences, found, strict=True):
        marked = {(each.start, each.end) for each in sentence.annotations}
        genes = [(each.start, each.end) for each in sentence.annotations if each.type == "gene"]
        alternatives = (spans & marked) - set(genes)
        hits = sum(
            (start, end) in spans or any(a < end and start < b for a, b in alternatives)
            for start, end in genes
        )
        counts.append((2 * hits, hits + len(genes) + len(spans - marked)))
    return Score(counts)
