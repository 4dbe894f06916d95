"""Find the names of taxa, and choose among the taxa that share a name."""

from dataclasses import dataclass

import numpy as np

from normspark.groups import best_in_group
from normspark.taxa.evidence import Mentions
from normspark.taxa.taxonomy import Taxonomy
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.spans import Spans

SUPPORT = 8.0  # added to the log prior of a taxon when the document names a species under it


@dataclass(frozen=True)
class Candidates:
    """One row for each span and each taxon that goes by its name."""

    spans: Spans
    span: np.ndarray
    taxon: np.ndarray
    evidence: np.ndarray
    prior: np.ndarray  # a log weight

    def choose(self, taxonomy: Taxonomy, bonus: np.ndarray | float = 0.0) -> Mentions:
        """The likeliest taxon of each span that has any. A taxon of the same lineage is no rival to it."""
        weight = np.exp(self.prior.astype(np.float64) + bonus)
        best = best_in_group(self.span, weight)
        group = np.searchsorted(self.span[best], self.span)
        chosen = self.taxon[best][group]
        rival = (chosen != self.taxon) & ~taxonomy.are_related(chosen, self.taxon)
        share = 1 - np.bincount(group, weight * rival) / np.bincount(group, weight)
        return Mentions.of(self.spans[self.span[best]], self.taxon[best], self.evidence[best], share)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Letter case decides for symbols and single words ("CAT", "cat"), and not for longer names."""

    exact: NameIndex
    folded: NameIndex  # its names follow those of `exact` in the columns below
    taxon: np.ndarray
    evidence: np.ndarray
    prior: np.ndarray

    def find(self, batch: Batch) -> Candidates:
        """The longest names in the text."""
        (exact, exact_entry), (folded, folded_entry) = self.exact.find(batch), self.folded.find(batch)
        spans = Spans.concat(exact, folded)
        kept = spans.without_overlaps()
        exact_entry = np.concatenate([exact_entry, np.full(len(folded), -1)])
        folded_entry = np.concatenate([np.full(len(exact), -1), folded_entry])
        return self._candidates(spans[kept], exact_entry[kept], folded_entry[kept])

    def lookup(self, batch: Batch, spans: Spans) -> Candidates:
        return self._candidates(spans, self.exact.lookup(batch, spans), self.folded.lookup(batch, spans))

    def _candidates(self, spans: Spans, exact_entry: np.ndarray, folded_entry: np.ndarray) -> Candidates:
        exact_span, exact_row = self.exact.names_of(exact_entry)
        folded_span, folded_row = self.folded.names_of(np.where(exact_entry < 0, folded_entry, -1))
        span = np.concatenate([exact_span, folded_span])
        row = np.concatenate([exact_row, folded_row + len(self.exact.rows)])
        return Candidates(spans, span, self.taxon[row], self.evidence[row], self.prior[row])
