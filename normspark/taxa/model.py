"""The taxon model: rows for the taxa that a text names, and cues to its organisms for the gene model."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa

from normspark.model import Links, Vocabulary
from normspark.taxa.binomials import Binomials
from normspark.taxa.context import choose_in_context
from normspark.taxa.evidence import Evidence, Mentions
from normspark.taxa.given import GivenSpans
from normspark.taxa.lexicon import Lexicon
from normspark.taxa.pairs import find_pairs
from normspark.taxa.short_forms import apply_definitions
from normspark.taxa.strains import Strains
from normspark.taxa.taxonomy import NO_TAXON, Taxonomy, curies
from normspark.taxa.unlisted import find_unlisted
from normspark.text.batch import Batch
from normspark.text.spans import Spans

ENTITY_TYPE = "taxon"
_METHODS = pa.array([evidence.name.lower() for evidence in Evidence])


class Cue(IntEnum):
    MENTION = 0  # a taxon row
    WORD = 1  # "patient", "mammalian"
    CELL_LINE = 2


@dataclass(frozen=True)
class Organisms:
    """Everything in a batch that points to an organism, in text order."""

    spans: Spans
    taxon: np.ndarray  # NCBI's tax id; for a species that the taxonomy lacks, its genus
    species: np.ndarray  # the same, with strains and subspecies lifted to their species
    kind: np.ndarray  # a `Cue`
    score: np.ndarray


@dataclass(frozen=True, eq=False)
class TaxonModel:
    taxonomy: Taxonomy
    lexicon: Lexicon
    binomials: Binomials
    strains: Strains
    reliability: np.ndarray  # for each kind of `Evidence`, how often its mentions are right
    min_score: float

    @property
    def entity_types(self) -> tuple[str, ...]:
        return (ENTITY_TYPE,)

    def accepts(self, span_type: str) -> bool:
        return span_type in (ENTITY_TYPE, "")

    def find(self, batch: Batch) -> Links:
        found = batch.once(self.mentions)
        found = found[found.are_rows & (self._scores(found) >= self.min_score)]
        return self._links(found.spans, found)

    def link(self, batch: Batch, spans: Spans) -> Links:
        given = GivenSpans(batch, spans, batch.once(self.mentions), self.taxonomy)
        return self._links(spans, given.link(self.lexicon, self.strains, self.mentions))

    def organisms(self, batch: Batch) -> Organisms:
        found = batch.once(self.mentions)
        found = found[(found.taxon != NO_TAXON) & (self._scores(found) >= self.min_score)]
        kind = np.select(
            [found.are_rows, found.rest_on(Evidence.CUE_WORD)], [Cue.MENTION, Cue.WORD], Cue.CELL_LINE
        )
        return Organisms(
            found.spans, found.taxon, self.taxonomy.species(found.taxon), kind, self._scores(found)
        )

    def mentions(self, batch: Batch) -> Mentions:
        """Rows and cues at any score, in text order and without overlaps."""
        names = self.lexicon.find(batch)
        named = names.choose(self.taxonomy)
        short, full = find_pairs(batch)
        unlisted = find_unlisted(batch, short, full, named, self.binomials, self.taxonomy)
        in_full = Mentions.concat(named, unlisted).longest()
        abbreviated = self.binomials.expand(batch, short, full, in_full, self.taxonomy)
        species = self._sure_species(Mentions.concat(in_full, abbreviated))
        named = choose_in_context(batch, names, species, self.taxonomy)
        found = Mentions.concat(named, unlisted, abbreviated).longest()
        found = self.strains.extend(batch, found, self.taxonomy)
        return apply_definitions(batch, found, self.taxonomy)

    def vocabulary(self) -> Vocabulary:
        tree = self.taxonomy
        ids, parents, merged = curies(tree.ids[1:]), curies(tree.parent_ids[1:]), tree.merged()
        concepts = {
            "concept_id": ids,
            "label": tree.names[1:],
            "entity_type": pa.repeat(ENTITY_TYPE, len(ids)),
            "taxon_id": pa.nulls(len(ids), pa.string()),
        }
        return Vocabulary(
            pa.table(concepts),
            pa.table({"concept_id": ids, "parent_id": parents}).drop_null(),
            pa.table({"alias": curies(merged), "concept_id": curies(tree.current(merged))}),
        )

    def _sure_species(self, mentions: Mentions) -> Mentions:
        unshared = mentions.rest_on(Evidence.SCIENTIFIC_NAME) & (mentions.share > 0.999)
        latin = unshared | mentions.rest_on(Evidence.GENUS_NAMED, Evidence.BEST_KNOWN, Evidence.RESPELLED)
        return mentions[latin | mentions.rest_on(Evidence.UNLISTED)]

    def _scores(self, mentions: Mentions) -> np.ndarray:
        return np.round(self.reliability[mentions.evidence] * mentions.share, 4)

    def _links(self, spans: Spans, mentions: Mentions) -> Links:
        taxa = np.where(mentions.rest_on(Evidence.UNLISTED), NO_TAXON, mentions.taxon)
        return Links(
            spans,
            span=np.arange(len(spans)),
            entity_type=ENTITY_TYPE,
            concept_id=curies(taxa),
            label=self.taxonomy.labels(taxa),
            score=self._scores(mentions),
            method=_METHODS.take(mentions.evidence),
        )
