"""What every entity model offers to the annotator."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pyarrow as pa

from normspark.text.batch import Batch
from normspark.text.spans import Spans


@dataclass(frozen=True)
class Links:
    """One row per span and concept. A column given as one string holds for every row."""

    spans: Spans
    span: np.ndarray  # each row's index into `spans`
    entity_type: pa.Array | str
    concept_id: pa.Array  # null where the span is found but not linked
    label: pa.Array
    score: np.ndarray
    method: pa.Array | str
    taxon_id: pa.Array | None = None


@dataclass(frozen=True)
class Vocabulary:
    """Everything that a model can link to."""

    concepts: pa.Table  # concept_id, label, entity_type, taxon_id (a gene's organism, else null)
    parents: pa.Table  # concept_id, parent_id: one row per direct is-a edge, with no cycles
    aliases: pa.Table | None = None  # alias, concept_id: former and alternative ids


class Model(Protocol):
    """A frozen dataclass that `storage` can save. A document's rows depend on that document alone."""

    @property
    def entity_types(self) -> tuple[str, ...]:
        """The values of `entity_type` that the model writes, the main one first."""

    def accepts(self, span_type: str) -> bool:
        """Whether a given span of this type is this model's to link."""

    def find(self, batch: Batch) -> Links:
        """Find mentions in raw text and link them."""

    def link(self, batch: Batch, spans: Spans) -> Links:
        """Link the given spans, in order, with at least one row for each and its best row first."""

    def vocabulary(self) -> Vocabulary: ...
