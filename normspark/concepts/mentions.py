"""The mentions to link, as their distinct texts with each document's abbreviations written out."""

import numpy as np

from normspark.arrays import members, offsets_of, ranges
from normspark.text.batch import Batch
from normspark.text.spans import Spans

MAX_LENGTH = 1000  # characters of a mention that are linked


class Mentions:
    """Mention `m` stands in document `doc[m]` of `batch`, and reads as document `name[m]` of `names`."""

    def __init__(self, batch: Batch, spans: Spans) -> None:
        distinct: dict[str, int] = {}
        self.name = np.array([distinct.setdefault(t, len(distinct)) for t in spelled_out(batch, spans)], int)
        self.texts = list(distinct)
        self.names = Batch(self.texts)
        self.batch, self.doc = batch, np.searchsorted(batch.doc_first[:-1], spans.first, "right") - 1

    def expand(self, name: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From rows sorted by name, the rows of each mention, as (mention, row)."""
        return members(offsets_of(np.bincount(name, minlength=len(self.names))), self.name)


def spelled_out(batch: Batch, spans: Spans) -> list[str]:
    """Where a document defines CF, "CF patients" is "cystic fibrosis patients"."""
    texts = np.full(len(spans), "", object)
    filled = np.flatnonzero(spans.stop > spans.first)
    texts[filled] = batch.texts(spans[filled])
    abbreviations = batch.abbreviations
    uses, definition = abbreviations.uses
    span, use = ranges(np.searchsorted(uses.first, spans.first), np.searchsorted(uses.first, spans.stop))
    whole = uses.stop[use] <= spans.stop[span]
    span, use = span[whole], use[whole]
    shorts, longs = batch.texts(uses[use]), batch.texts(abbreviations.long[definition[use]])
    for row, short, long in zip(span.tolist(), shorts, longs, strict=True):
        text = texts[row][:MAX_LENGTH]
        texts[row] = text.replace(f"({short})", "") if long in text else text.replace(short, long, 1)
    return [text[:MAX_LENGTH] for text in texts]
