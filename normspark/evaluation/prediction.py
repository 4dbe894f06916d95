"""Run models over annotated documents."""

from collections.abc import Sequence

import pyarrow as pa

from normspark.annotator import Annotator
from normspark.formats.annotated import Document
from normspark.tables import GIVEN_SPANS


def predict(annotator: Annotator, documents: Sequence[Document], given_spans: bool) -> pa.Table:
    """The mentions table for the documents' text, or for their marked spans. No model sees a gold id."""
    spans = [
        [{"type": each.type, "fragments": each.fragments} for each in doc.annotations] for doc in documents
    ]
    table = pa.table({"doc_id": [doc.id for doc in documents], "text": [doc.text for doc in documents]})
    table = table.append_column(GIVEN_SPANS, pa.array(spans, GIVEN_SPANS.type))
    return annotator.annotate_documents(table, given_spans)
