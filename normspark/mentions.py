"""From a model's links, in tokens of a batch, to mention rows, in characters of a document."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from normspark.arrays import offsets_of
from normspark.model import Links, Model
from normspark.tables import FRAGMENTS
from normspark.text.batch import Batch
from normspark.text.spans import Spans

SCORE_DECIMALS = 4


@dataclass(frozen=True, order=True)
class GivenSpan:
    doc: int
    fragments: tuple[tuple[int, int], ...]


def found_mentions(batch: Batch, model: Model) -> pa.Table:
    """What the model finds: the columns of MENTIONS that it decides, and `doc`, the batch's row."""
    links = model.find(batch)
    spans = links.spans[links.span]
    start, end = batch.start[spans.first], batch.end[spans.stop - 1]
    doc, gapped = batch.doc[spans.first], spans.has_gap
    split, origin = spans[gapped], batch.doc_start[doc[gapped], None]
    starts = np.column_stack([start[gapped], batch.start[split.gap_stop]]) - origin
    ends = np.column_stack([batch.end[split.gap_first - 1], end[gapped]]) - origin
    pieces = pa.StructArray.from_arrays(
        [starts.ravel().astype(np.int32), ends.ravel().astype(np.int32)], fields=list(FRAGMENTS.value_type)
    )
    fragments = pa.ListArray.from_arrays(offsets_of(2 * gapped), pieces, FRAGMENTS, mask=pa.array(~gapped))
    return _rows(batch, links, spans, start, end, fragments)


def given_mentions(batch: Batch, model: Model, given: Sequence[GivenSpan]) -> pa.Table:
    """As `found_mentions`, for spans that the input marks. Offsets are kept; blank ones give no row."""
    doc = np.array([span.doc for span in given], np.int64)
    spans = batch.spans(doc, [span.fragments for span in given])
    linkable = np.flatnonzero(spans.stop > spans.first)
    links = model.link(batch, spans[linkable])
    row = linkable[links.span]
    marked = [given[at].fragments for at in row.tolist()]
    start = np.array([min(start for start, _ in pieces) for pieces in marked], np.int64)
    end = np.array([max(end for _, end in pieces) for pieces in marked], np.int64)
    fragments = pa.array([sorted(pieces) if len(pieces) > 1 else None for pieces in marked], FRAGMENTS)
    origin = batch.doc_start[doc[row]]
    return _rows(batch, links, spans[row], origin + start, origin + end, fragments)


def name_links(batch: Batch, model: Model) -> pa.Table:
    """The links of a batch in which each text is one name. Blank ones give no row."""
    linkable = np.flatnonzero(np.diff(batch.doc_first))
    links = model.link(batch, batch.documents()[linkable])
    return pa.table({"doc": linkable[links.span], **_link_columns(links)})


def _rows(
    batch: Batch, links: Links, spans: Spans, start: np.ndarray, end: np.ndarray, fragments: pa.Array
) -> pa.Table:
    doc = batch.doc[spans.first]
    sentence_start = batch.start[batch.sentence_first[batch.sentence[spans.first]]]
    sentence_end = batch.end[batch.sentence_first[batch.sentence[spans.stop - 1] + 1] - 1]

    def in_document(offsets: np.ndarray) -> np.ndarray:
        return (offsets - batch.doc_start[doc]).astype(np.int32)

    return pa.table(
        {
            "doc": doc,
            "start_offset": in_document(start),
            "end_offset": in_document(end),
            "text": pa.array(batch.quotes(start, end), pa.string()),
            **_link_columns(links),
            "sentence_start": in_document(np.minimum(sentence_start, start)),
            "sentence_end": in_document(np.maximum(sentence_end, end)),
            "fragments": fragments,
        }
    )


def _link_columns(links: Links) -> dict[str, pa.Array]:
    def strings(column: pa.Array | str | None) -> pa.Array:
        if column is None or isinstance(column, str):
            return pa.repeat(pa.scalar(column, pa.string()), len(links.span))
        return column.cast(pa.string())

    named = ("entity_type", "concept_id", "label", "taxon_id", "method")
    score = pa.array(np.round(links.score.astype(np.float64), SCORE_DECIMALS))
    return {name: strings(getattr(links, name)) for name in named} | {"score": score}
