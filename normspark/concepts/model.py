"""A concept model: a way to find mentions, and a way to link them to one ontology."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from normspark.arrays import members, offsets_of
from normspark.concepts.contes import Contes
from normspark.concepts.finder import Finder
from normspark.concepts.gazetteer import Gazetteer, rows_among
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.honor import Honor
from normspark.concepts.linker import Linker
from normspark.concepts.names import METHODS, Choices
from normspark.concepts.spelling_out import spelled_out
from normspark.concepts.tomap import ExactMatch, ToMap
from normspark.model import Links, Vocabulary
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.spans import Spans

AnyLinker = Linker | ExactMatch | ToMap | Contes | Honor


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The concepts that can be linked to, then the ancestors above the model's roots, which have no label."""

    ids: pa.Array
    labels: pa.Array
    hierarchy: Hierarchy
    aliases: pa.Array
    alias_ids: pa.Array


@dataclass(frozen=True, eq=False)
class ConceptModel:
    entity_type: str
    span_types: frozenset[str]  # of the given spans that it links; empty for all
    catalogue: Catalogue
    linker: AnyLinker
    finder: Finder | Gazetteer
    threshold: float
    blocked: NameIndex
    allowed: NameIndex

    @property
    def entity_types(self) -> tuple[str, ...]:
        return (self.entity_type,)

    def accepts(self, span_type: str) -> bool:
        return not self.span_types or span_type in self.span_types

    def find(self, batch: Batch) -> Links:
        spans, chance = self.finder.find(batch)
        spans, chance = spans[chance >= self.threshold], chance[chance >= self.threshold]
        if len(self.allowed):
            allowed = self.allowed.find(batch)[0]
            other = rows_among(allowed, spans) < 0
            spans, chance = (
                Spans.concat(spans[other], allowed),
                np.append(chance[other], np.ones(len(allowed))),
            )
        if len(self.blocked):
            kept = self.blocked.lookup(batch, spans) < 0
            kept &= self.blocked.lookup(batch, batch.abbreviations.expand(spans)) < 0
            spans, chance = spans[kept], chance[kept]
        return self._links(batch, spans, chance)

    def link(self, batch: Batch, spans: Spans) -> Links:
        return self._links(batch, spans, np.ones(len(spans)))

    def vocabulary(self) -> Vocabulary:
        catalogue, size = self.catalogue, len(self.catalogue.labels)
        child, parent = catalogue.hierarchy.edges()
        concepts = {
            "concept_id": catalogue.ids[:size],
            "label": catalogue.labels,
            "entity_type": pa.repeat(self.entity_type, size),
            "taxon_id": pa.nulls(size, pa.string()),
        }
        return Vocabulary(
            pa.table(concepts),
            pa.table({"concept_id": catalogue.ids.take(child), "parent_id": catalogue.ids.take(parent)}),
            pa.table({"alias": catalogue.aliases, "concept_id": catalogue.alias_ids}),
        )

    def _links(self, batch: Batch, spans: Spans, chance: np.ndarray) -> Links:
        """Link each distinct text once. `chance` is that of each span being a mention."""
        distinct: dict[str, int] = {}
        name = np.array([distinct.setdefault(t, len(distinct)) for t in spelled_out(batch, spans)], np.int64)
        every = np.arange(len(distinct))
        choices = Choices(
            every,
            np.full(len(every), -1),
            np.zeros(len(every)),
            np.full(len(every), METHODS.index("unlinked")),
        )
        if distinct:
            with Batch(list(distinct)) as names:
                choices = self.linker.choose(names).otherwise(choices)
        span, row = members(offsets_of(np.bincount(choices.name)), name)
        concept = pa.array(choices.concept[row], mask=choices.concept[row] < 0)
        ids, labels = self.catalogue.ids.take(concept), self.catalogue.labels.take(concept)
        methods = pa.array(METHODS).take(choices.method[row])
        return Links(spans, span, self.entity_type, ids, labels, chance[span] * choices.score[row], methods)
