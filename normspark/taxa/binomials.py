"""Abbreviated species names: "E. coli" is what its document spells out, or else the best-known such name."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from rapidfuzz.distance import LCSseq

from normspark.arrays import positions, ranges
from normspark.taxa.evidence import Evidence, Mentions, in_same_document, neighbours
from normspark.taxa.lexicon import SUPPORT, Candidates
from normspark.taxa.pairs import Pairs
from normspark.taxa.taxonomy import Taxonomy
from normspark.text.batch import Batch
from normspark.text.tokens import LOWER
from normspark.text.words import string_keys

WELL_KNOWN = 7.0  # the log prior from which "L. major" and "S aureus" are trusted with no genus in sight


@dataclass(frozen=True, eq=False)
class Binomials:
    """Every two-word Latin name, synonyms included, in order of its abbreviation's key."""

    keys: np.ndarray
    taxon: np.ndarray
    prior: np.ndarray
    genus: np.ndarray  # into `genera`
    genera: pa.Array  # in lower case
    species_rows: np.ndarray  # sorted: the taxonomy's rows whose scientific name is a binomial
    english: np.ndarray  # the sorted keys of English words

    def matching(self, pairs: Pairs) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """The names with each pair's initial and epithet, as (pair, row, genus)."""
        pair, row = ranges(
            np.searchsorted(self.keys, pairs.key), np.searchsorted(self.keys, pairs.key, "right")
        )
        return pair, row, self.genera.take(self.genus[row]).to_pylist()

    def are_english(self, batch: Batch, tokens: np.ndarray) -> np.ndarray:
        english = np.zeros(len(batch.words), bool)
        english[batch.word[tokens]] = True
        english[english] = positions(self.english, batch.words.key[english]) >= 0
        return english[batch.word[tokens]]

    def expand(
        self, batch: Batch, short: Pairs, full: Pairs, named: Mentions, taxonomy: Taxonomy
    ) -> Mentions:
        """The taxa of the `short` pairs. `named` holds, in text order, the names written in full."""
        at = positions(named.first, full.first)
        # "Escherichia coli phage T4" opens with the name, but is another taxon.
        whole = np.append(named.stop, 0)[at] == full.epithet + 1
        full, meanings = full[whole], named[at[whole]]
        source = in_same_document(batch, short.first, short.key, full.first, full.key)
        spelled = source >= 0
        genera = neighbours(batch, full.first[source[spelled]], 0)
        spelled[spelled] = _abbreviate(batch, short.first[spelled], genera)
        resolved = meanings[source[spelled]].moved_to(short[spelled].spans, Evidence.SPELLED_OUT)
        return Mentions.concat(resolved, self._candidates(batch, short[~spelled], named).choose(taxonomy))

    def _candidates(self, batch: Batch, short: Pairs, named: Mentions) -> Candidates:
        pair, row, genera = self.matching(short)
        openers = batch.words.key[batch.word[named.first]]
        genus_named = (
            in_same_document(batch, short.first[pair], string_keys(genera), named.first, openers) >= 0
        )
        evidence = np.where(genus_named, Evidence.GENUS_NAMED, Evidence.BEST_KNOWN)
        expected = genus_named | (self.prior[row] >= WELL_KNOWN)
        evidence[~self._look_latin(batch, short[pair], expected)] = Evidence.DOUBTFUL
        prior = self.prior[row] + SUPPORT * genus_named
        fits = _abbreviate(batch, short.first[pair], genera)
        return Candidates(short.spans, pair[fits], self.taxon[row[fits]], evidence[fits], prior[fits])

    def _look_latin(self, batch: Batch, short: Pairs, expected: np.ndarray) -> np.ndarray:
        """Three signs tell "E. coli" from "A major" and "D. Major". An expected species may lack one."""
        words = batch.words
        dotted = short.epithet > short.first + 1
        lower_case = words.kind[batch.word[short.epithet]] == LOWER
        signs = dotted.astype(int) + lower_case + ~self.are_english(batch, short.epithet)
        # The dictionary knows "aureus" and "pneumoniae", and "S aureus" is some journals' house style.
        initial = words.initial[batch.word[short.first]]
        house_style = lower_case & ~dotted & (initial != ord("A")) & (initial != ord("I"))
        return (signs == 3) | expected & ((signs == 2) | house_style)


def _abbreviate(batch: Batch, tokens: np.ndarray, genera: list[str]) -> np.ndarray:
    """Whether each token's letters come in the same order in its genus, as "Lb" does in "lactobacillus"."""
    pairs = zip(neighbours(batch, tokens, 0), genera, strict=True)
    return np.array([LCSseq.similarity(short, genus) == len(short) for short, genus in pairs], bool)
