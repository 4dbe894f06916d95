"""The organisms that a document points to: species that the lexicon serves, and foreign ones."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.arrays import ranges
from normspark.groups import Groups
from normspark.taxa.model import TaxonModel
from normspark.taxa.taxonomy import Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.spans import Spans

# Organisms with no lexicon are told apart, since a paper on a microbe often names its host's genes as well.
NO_ORGANISM, FOREIGN_HOST, FOREIGN_MICROBE = 0, -1, -2
_ANIMALS, _PLANTS = 33208, 33090
_METHOD_WORDS = frozenset(
    ["two", "artificial", "antibody", "antibodies", "polyclonal", "monoclonal", "antiserum", "oil"]
)
_MAIN_SHARE = 0.7
_NEARBY = 3  # cues on each side of a mention


@dataclass(frozen=True)
class Cues:
    """In text order."""

    spans: Spans
    doc: np.ndarray
    organism: np.ndarray  # a species of the lexicon, FOREIGN_HOST or FOREIGN_MICROBE
    species: np.ndarray  # the tax id, whether or not the lexicon has it
    kind: np.ndarray
    is_species: np.ndarray  # as against a genus or a wider group

    @classmethod
    def find(cls, batch: Batch, taxa: TaxonModel | None, served: np.ndarray) -> Cues:
        if taxa is None:
            nothing = np.empty(0, np.int64)
            return cls(Spans.of(nothing, nothing), nothing, nothing, nothing, nothing, nothing > 0)
        found = batch.once(taxa.organisms)
        organism = _organisms(found.species, batch.doc[found.spans.first], served, taxa.taxonomy)
        kept = (organism != NO_ORGANISM) & ~_names_a_method(batch, found.spans)
        spans, species = found.spans[kept], found.species[kept]
        is_species = taxa.taxonomy.levels(species) >= Level.SPECIES
        return cls(spans, batch.doc[spans.first], organism[kept], species, found.kind[kept], is_species)

    def main_species(self, documents: int) -> np.ndarray:
        """The species that most of each document's cues name, or 0. Beside a microbe, it is no host."""
        share = Groups(self.doc, self.species).sum(self.is_species) / (
            Groups(self.doc).sum(self.is_species) + 0.1
        )
        is_microbe = self.organism == FOREIGN_MICROBE
        leads = (share >= _MAIN_SHARE) & (is_microbe == Groups(self.doc).max(is_microbe))
        main = np.zeros(documents, np.int64)
        main[self.doc[leads]] = self.species[leads]
        return main

    def modifier(self, batch: Batch, spans: Spans) -> np.ndarray:
        """The cue that opens each span or stands right before it, as in "chicken IL-6"; otherwise -1."""
        cue = np.searchsorted(self.spans.first, spans.first, "right") - 1
        first, stop = np.append(self.spans.first, 0)[cue], np.append(self.spans.stop, -1)[cue]
        return np.where(
            (stop >= spans.first) & (batch.sentence[first] == batch.sentence[spans.first]), cue, -1
        )

    def nearby(self, batch: Batch, spans: Spans) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The cues around each span in its sentence, as (span, cue, tokens from the cue on to the span)."""
        place = np.searchsorted(self.spans.first, spans.first, "right")
        span, cue = ranges(np.maximum(place - _NEARBY, 0), np.minimum(place + _NEARBY, len(self.doc)))
        together = batch.sentence[self.spans.first[cue]] == batch.sentence[spans.first[span]]
        span, cue = span[together], cue[together]
        before = np.maximum(spans.first[span] - self.spans.stop[cue], 0) + 1
        after = np.minimum(spans.stop[span] - self.spans.first[cue], 0) - 1
        return span, cue, np.where(cue < place[span], before, after)


def _organisms(species: np.ndarray, doc: np.ndarray, served: np.ndarray, taxonomy: Taxonomy) -> np.ndarray:
    """A genus stands for its best-served species. A wider group of several, such as mammals, says nothing."""
    taxa, taxon = np.unique(species, return_inverse=True)
    holds, is_wide = taxonomy.is_under(served, taxa[:, None]), taxonomy.levels(taxa) < Level.GENUS
    is_host = taxonomy.is_under(taxa, _ANIMALS) | taxonomy.is_under(taxa, _PLANTS)
    organism = np.select(
        [is_wide & (holds.sum(axis=1) > 1), holds.any(axis=1), is_host],
        [NO_ORGANISM, served[holds.argmax(axis=1)], FOREIGN_HOST],
        FOREIGN_MICROBE,
    )[taxon]
    # "Plants" points to Arabidopsis, the one plant served, unless the paper names another, such as rice.
    foreign = np.flatnonzero(organism < 0)
    for wide in taxa[holds.any(axis=1) & (taxonomy.levels(taxa) <= Level.GENUS)]:
        rivals = foreign[taxonomy.is_under(species[foreign], wide)]
        organism[(species == wide) & np.isin(doc, doc[rivals])] = NO_ORGANISM
    return organism


def _names_a_method(batch: Batch, spans: Spans) -> np.ndarray:
    """As in "yeast two-hybrid" and "rabbit antibodies"."""
    is_followed = spans.stop < batch.doc_first[batch.doc[spans.first] + 1]
    followers = batch.word[spans.stop * is_followed].tolist()
    return is_followed & np.array([batch.words.folded[word] in _METHOD_WORDS for word in followers], bool)
