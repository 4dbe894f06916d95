"""Runs models over texts. The Python API, evaluation and Spark's executors all use this one class."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from importlib import import_module
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from normspark import storage
from normspark.errors import InputError
from normspark.groups import best_in_group
from normspark.mentions import GivenSpan, found_mentions, given_mentions, name_links
from normspark.model import Model
from normspark.tables import MAX_DOCUMENT_LENGTH, MENTIONS
from normspark.text.batch import Batch

# Raise this with any change of code that changes what a saved model finds: stores then annotate again.
ALGORITHM_VERSION = 1

BATCH_CHARACTERS = 1_400_000

_LINKS = pa.schema(map(MENTIONS.field, ["text", "concept_id", "label", "score", "method"]))
_MODULES = {"ConceptModel": "concepts", "GeneModel": "genes", "TaxonModel": "taxa"}


class Annotator:
    """Models by fingerprint."""

    def __init__(self, models: Mapping[str, Model]) -> None:
        self.models = dict(models)

    @classmethod
    def load(cls, *model_dirs: str | PathLike[str]) -> Annotator:
        if not model_dirs:
            raise InputError("no model was given; name at least one folder that training wrote")
        models: dict[str, Model] = {}
        shared: dict[str, Any] = {}
        for folder in map(Path, model_dirs):
            description = storage.describe(folder)
            if description.kind not in _MODULES:
                raise InputError(f"{folder} holds {description.kind}, not a concept, gene or taxon model")
            module = import_module(f"normspark.{_MODULES[description.kind]}.model")
            models[description.fingerprint] = storage.load(folder, getattr(module, description.kind), shared)
        return cls(models)

    def annotate(self, texts: Iterable[str] | str) -> pa.Table:
        """The mentions in some texts. `doc_id` is each text's position, from "0"."""
        return self.annotate_documents(_numbered(texts))

    def annotate_documents(
        self,
        documents: pa.Table | pa.RecordBatch,
        given_spans: bool = False,
        scope: Mapping[str, np.ndarray] | None = None,
    ) -> pa.Table:
        """The mentions in a table of `doc_id`, `text` and optionally `pmid`, in order of document and offset.

        With `given_spans`, link those of the `spans` column instead of finding any.
        `scope` maps a model's fingerprint to a mask of the documents that it reads; other models read all.
        """
        documents = pa.table(documents)
        masks = {
            name: np.asarray((scope or {}).get(name, np.ones(len(documents))), bool) for name in self.models
        }
        parts = [
            self._annotate_batch(
                documents[rows], given_spans, {name: mask[rows] for name, mask in masks.items()}
            )
            for rows in _batches(documents)
        ]
        return pa.concat_tables([MENTIONS.empty_table(), *parts])

    def link(self, names: Iterable[str] | str) -> pa.Table:
        """One row per name, in order, with its best link: text, concept_id, label, score and method."""
        documents = _numbered(names)
        parts = [self._link_batch(documents["text"][rows]) for rows in _batches(documents)]
        return pa.concat_tables([_LINKS.empty_table(), *parts])

    def _link_batch(self, names: pa.ChunkedArray) -> pa.Table:
        with Batch(names.fill_null("").to_pylist()) as batch:
            links = pa.concat_tables(name_links(batch, model) for model in self.models.values())
        name = links["doc"].to_numpy()
        best = best_in_group(name, links["score"].to_numpy() + links["concept_id"].is_valid().to_numpy())
        row = np.full(len(names), -1)
        row[name[best]] = best
        return (
            links.take(pa.array(row, mask=row < 0))
            .append_column("text", names)
            .select(_LINKS.names)
            .cast(_LINKS)
        )

    def _annotate_batch(
        self, documents: pa.Table, given_spans: bool, masks: Mapping[str, np.ndarray]
    ) -> pa.Table:
        texts = documents["text"].fill_null("").to_pylist()
        marked = documents["spans"].to_pylist() if given_spans else []
        batches: dict[bytes, Batch] = {}  # models with the same scope share one
        parts = []
        with ExitStack() as stack:
            for fingerprint, model in self.models.items():
                rows, scope = np.flatnonzero(masks[fingerprint]), masks[fingerprint].tobytes()
                if not len(rows):
                    continue
                if scope not in batches:
                    batches[scope] = stack.enter_context(Batch([texts[row] for row in rows.tolist()]))
                if given_spans:
                    part = given_mentions(
                        batches[scope], model, _accepted([marked[row] for row in rows], model)
                    )
                else:
                    part = found_mentions(batches[scope], model)
                part = part.set_column(0, "doc", pa.array(rows[part["doc"].to_numpy()]))
                parts.append(part.append_column("model", pa.repeat(fingerprint, len(part))))
        if not parts:
            return MENTIONS.empty_table()
        found = pa.concat_tables(parts)
        found = found.take(
            np.lexsort([found[key].to_numpy() for key in ("end_offset", "start_offset", "doc")])
        )
        pmid = documents["pmid"] if "pmid" in documents.column_names else pa.nulls(len(documents), pa.int64())
        found = found.append_column("doc_id", documents["doc_id"].take(found["doc"]))
        return found.append_column("pmid", pmid.take(found["doc"])).select(MENTIONS.names).cast(MENTIONS)


def _numbered(texts: Iterable[str] | str) -> pa.Table:
    listed = [texts] if isinstance(texts, str) else texts
    try:
        column = (
            listed
            if isinstance(listed, pa.Array | pa.ChunkedArray)
            else pa.array(listed, pa.string(), from_pandas=True)
        )
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"texts must be strings of valid Unicode: {error}") from None
    return pa.table(
        {"doc_id": pa.array(np.arange(len(column))).cast(pa.string()), "text": column.cast(pa.string())}
    )


def _batches(documents: pa.Table) -> Iterator[slice]:
    """Runs of documents of about BATCH_CHARACTERS, which bounds memory whatever the size of the input."""
    lengths = pc.utf8_length(documents["text"]).fill_null(0).to_numpy()
    if lengths.max(initial=0) > MAX_DOCUMENT_LENGTH:
        raise InputError(
            f"document {documents['doc_id'][int(lengths.argmax())]} has {lengths.max():,} characters, "
            f"past the limit of {MAX_DOCUMENT_LENGTH:,}; split it"
        )
    # A short text costs more than its length: in a list of names, every one is a mention.
    ends = np.cumsum(lengths + 200)
    count = -(-int(ends.max(initial=0)) // BATCH_CHARACTERS)
    cuts = np.unique(np.searchsorted(ends, np.linspace(0, ends.max(initial=0), count + 1), "right"))
    return (slice(first, stop) for first, stop in pairwise(cuts.tolist()))


def _accepted(marked: list[list[dict[str, Any]] | None], model: Model) -> list[GivenSpan]:
    """The distinct spans that are the model's to link. A span with no type is every model's."""
    return sorted(
        {
            GivenSpan(doc, tuple((piece["start_offset"], piece["end_offset"]) for piece in span["fragments"]))
            for doc, spans in enumerate(marked)
            for span in spans or ()
            if not span["type"] or model.accepts(span["type"])
        }
    )
