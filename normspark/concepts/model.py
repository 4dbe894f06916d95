"""A concept model: a way to find mentions, and a way to link them to one ontology."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from normspark.arrays import run_starts
from normspark.concepts.contes import Contes
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.honor import Honor
from normspark.concepts.linker import Linker
from normspark.concepts.mentions import Mentions
from normspark.concepts.names import Choices, Method
from normspark.concepts.spotter import Spotter
from normspark.concepts.tomap import ExactMatch, ToMap
from normspark.model import Links, Vocabulary
from normspark.text.batch import Batch
from normspark.text.spans import Spans

AnyLinker = Linker | ExactMatch | ToMap | Contes | Honor

DOUBT = 0.4  # the share of its chance that a span keeps when no concept fits it
SURE = 0.9  # a span this likely keeps its row even if it cannot be linked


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
    spotter: Spotter
    threshold: float

    @property
    def entity_types(self) -> tuple[str, ...]:
        return (self.entity_type,)

    def accepts(self, span_type: str) -> bool:
        return not self.span_types or span_type in self.span_types

    def find(self, batch: Batch) -> Links:
        spans, chance = self.spotter.spot(batch)
        spans, chance = spans[chance >= self.threshold], chance[chance >= self.threshold]
        choices = self._choose(batch, spans)
        chance, is_best = chance[choices.mention], run_starts(choices.mention)
        # A span that no concept fits is seldom a mention, and a second concept must be likely by itself.
        fit = np.bincount(choices.mention, choices.score)[choices.mention]
        merit = chance * np.where(is_best, DOUBT + (1 - DOUBT) * fit, choices.score)
        score = chance * choices.score
        kept = ((merit >= self.threshold) & (score >= self.threshold / 2)) | (is_best & (chance >= SURE))
        return self._links(spans, choices._replace(score=score).take(kept))

    def link(self, batch: Batch, spans: Spans) -> Links:
        return self._links(spans, self._choose(batch, spans))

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

    def _choose(self, batch: Batch, spans: Spans) -> Choices:
        """At least one row for each span."""
        size = len(spans)
        unlinked = Choices(np.arange(size), np.full(size, -1), np.zeros(size), np.full(size, Method.UNLINKED))
        return self.linker.choose(Mentions(batch, spans)).otherwise(unlinked) if size else unlinked

    def _links(self, spans: Spans, choices: Choices) -> Links:
        concept = pa.array(choices.concept, mask=choices.concept < 0)
        ids, labels = self.catalogue.ids.take(concept), self.catalogue.labels.take(concept)
        methods = pa.array([method.name.lower() for method in Method]).take(choices.method)
        return Links(spans, choices.mention, self.entity_type, ids, labels, choices.score, methods)
