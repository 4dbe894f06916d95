"""A mention's text with its document's abbreviations written out."""

import numpy as np

from normspark.arrays import ranges
from normspark.text.batch import Batch
from normspark.text.spans import Spans

MAX_LENGTH = 1000  # characters of a mention that are linked


def spelled_out(batch: Batch, spans: Spans) -> list[str]:
    """ "CF patients" becomes "cystic fibrosis patients" in a document that defines CF. An empty span gives ""."""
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
