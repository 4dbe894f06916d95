"""Link spans that are known to be taxa, so that no name is too doubtful and a bare "FH1" has a meaning."""

import re
from collections.abc import Callable

import numpy as np

from normspark.arrays import positions, ranges
from normspark.groups import best_in_group
from normspark.taxa.evidence import Evidence, Mentions, in_same_document
from normspark.taxa.lexicon import Lexicon
from normspark.taxa.strains import MARKERS, MAX_TOKENS, Strains
from normspark.taxa.taxonomy import NO_TAXON, Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.spans import Spans

_WEAK = Evidence.ADJECTIVE, Evidence.DOUBTFUL, Evidence.COMMON_NAME
_UNNAMED = re.compile(r"(\w+)\s+sp\.?")
_WORD = re.compile(rf"\b(?!(?:{'|'.join(MARKERS)}|mutant)s?\b)[a-z]{{4,}}\b")  # a designation has none


class GivenSpans:
    """Each step links the spans that the steps before it left open."""

    def __init__(self, batch: Batch, spans: Spans, found: Mentions, taxonomy: Taxonomy) -> None:
        """`found` is what the text holds, in order."""
        self.batch, self.spans, self.taxonomy = batch, spans, taxonomy
        found = found.marked(found.rest_on(Evidence.UNLISTED) & (found.taxon != NO_TAXON), Evidence.GENUS)
        self.found = found[(found.taxon != NO_TAXON) | found.rest_on(Evidence.UNLISTED)]
        self.linked = Mentions.of(spans, np.full(len(spans), NO_TAXON), Evidence.NO_NAME)

    def link(self, lexicon: Lexicon, strains: Strains, recognise: Callable[[Batch], Mentions]) -> Mentions:
        self._by_same_mention()
        self._by_name(lexicon)
        self._by_mention_inside()
        self._by_capitalising(recognise)
        self._by_designation()
        self._by_nearest(Level.SPECIES)
        self._by_nearest(Level.HIGHER)
        self._narrow_to_strains(strains)
        self._narrow_to_unnamed_species()
        unsure = self.linked.rest_on(Evidence.DOUBTFUL, Evidence.CUE_WORD, Evidence.CELL_LINE)
        return self.linked.marked(unsure, Evidence.GIVEN_NAME)

    def _open(self) -> np.ndarray:
        return np.flatnonzero(self.linked.rest_on(Evidence.NO_NAME) & (self.spans.stop > self.spans.first))

    def _settle(self, rows: np.ndarray, source: Mentions, evidence: Evidence | None = None) -> None:
        self.linked.taxon[rows], self.linked.share[rows] = source.taxon, source.share
        self.linked.evidence[rows] = source.evidence if evidence is None else evidence

    def _by_same_mention(self) -> None:
        at = positions(self.found.first, self.spans.first)
        rows = np.flatnonzero((np.append(self.found.stop, -1)[at] == self.spans.stop) & ~self.spans.has_gap)
        self._settle(rows, self.found[at[rows]])

    def _by_mention_inside(self) -> None:
        """The most exact, then the last, of the mentions that the span or its long form touches."""
        rows = self._open()
        spans = self.batch.abbreviations.expand(self.spans[rows])
        first = np.searchsorted(self.found.stop, spans.first, "right")
        span, at = ranges(first, np.searchsorted(self.found.first, spans.stop))
        inside, gap_first, gap_stop = self.found[at], spans.gap_first[span], spans.gap_stop[span]
        # The span may stop short of a strain that the text goes on to name.
        cut = inside.rest_on(Evidence.STRAIN) & (inside.stop > gap_first) & (inside.first < gap_stop)
        inside.taxon[cut] = self.taxonomy.species(inside.taxon[cut])
        outside_gap = (inside.first < gap_first) | (inside.stop > gap_stop)
        span, inside = span[outside_gap], inside[outside_gap]
        is_name = inside.are_rows & ~inside.rest_on(*_WEAK)
        rank = is_name * len(Level) + self.taxonomy.levels(inside.taxon)
        best = best_in_group(span, (rank.astype(np.int64) << 32) + inside.first)
        self._settle(rows[span[best]], inside[best])

    def _by_name(self, lexicon: Lexicon) -> None:
        """The span as a name, in any letter case."""
        for recase in str, str.capitalize, str.lower, str.upper:
            rows = self._open()
            names = Batch(list(map(recase, self.batch.texts(self.spans[rows]))))
            chosen = lexicon.lookup(names, names.documents()).choose(self.taxonomy)
            chosen = chosen[chosen.taxon != NO_TAXON]
            self._settle(rows[names.doc[chosen.first]], chosen, Evidence.GIVEN_NAME)

    def _by_capitalising(self, recognise: Callable[[Batch], Mentions]) -> None:
        """A name as people type it: "e. coli"."""
        rows = self._open()
        names = Batch([text.capitalize() for text in self.batch.texts(self.spans[rows])])
        found = recognise(names)
        doc = names.doc[found.first]
        whole = (found.first == names.doc_first[doc]) & (found.stop == names.doc_first[doc + 1])
        whole &= (found.taxon != NO_TAXON) & ~found.rest_on(Evidence.UNLISTED)
        self._settle(rows[doc[whole]], found[whole], Evidence.GIVEN_NAME)

    def _by_designation(self) -> None:
        """The span is how a linked span of its document ends."""
        rows, known = self._open(), self.linked[self.linked.taxon != NO_TAXON]
        owner, first = ranges(np.maximum(known.first + 1, known.stop - MAX_TOKENS), known.stop)
        # With and without the last token, which may be the bracket of "H. alvei (B16)".
        stop = np.concatenate([known.stop[owner], np.maximum(known.stop[owner] - 1, first)])
        endings, owner = Spans.of(np.tile(first, 2), stop), np.tile(owner, 2)
        keys = self.batch.keys(self.spans[rows], "compact"), self.batch.keys(endings, "compact")
        at = in_same_document(self.batch, self.spans.first[rows], keys[0], endings.first, keys[1])
        matched = (at >= 0) & (keys[0] != 0)
        self._settle(rows[matched], known[owner[at[matched]]], Evidence.SAME_DESIGNATION)

    def _by_nearest(self, broadest: Level) -> None:
        """For a bare designation, the nearest taxon before its first occurrence, or else after it."""
        known = Mentions.concat(self.linked, self.found[self.found.are_rows & ~self.found.rest_on(*_WEAK)])
        known = known[(known.taxon != NO_TAXON) & (self.taxonomy.levels(known.taxon) >= broadest)].longest()
        rows = self._open()
        rows = rows[np.array([not _WORD.search(text) for text in self.batch.texts(self.spans[rows])], bool)]
        first, keys = self.spans.first[rows], self.batch.keys(self.spans[rows], "compact")
        first = first[in_same_document(self.batch, first, keys, first, keys)]
        own, doc = self.batch.doc[first], np.append(self.batch.doc[known.first], -1)
        after = np.searchsorted(known.first, first)
        at = np.where(doc[after - 1] == own, after - 1, after)
        self._settle(rows[doc[at] == own], known[at[doc[at] == own]], Evidence.NEAREST)

    def _narrow_to_strains(self, strains: Strains) -> None:
        """Any words of a span beyond its name may be a designation: "non-O1 V. cholerae", "STEC O157:H7"."""
        spans, linked = self.spans, self.linked
        span, token = spans.tokens()
        spare = np.ones(len(self.batch.word), bool)
        spare[self.found.spans.tokens()[1]] = False
        narrowable = self.taxonomy.levels(linked.taxon) < Level.BELOW_SPECIES
        narrowable &= ~linked.rest_on(Evidence.GIVEN_NAME)
        opens = spare[token] & ~self.batch.joined[token] & narrowable[span]
        span, token = span[opens], token[opens]
        limit = np.where(token < spans.gap_first[span], spans.gap_first[span], spans.stop[span])
        row, found = strains.designated(self.batch, Spans.of(token, limit), linked.taxon[span], self.taxonomy)
        # The "1" of "E. coli ABC-1" is no designation of its own.
        starts = self.batch.spaced[found.first] | (found.first == spans.first[span[row]])
        ends = (found.stop - found.first > 1) & _ends_word(self.batch, found.stop)
        whole = starts & (ends | (found.stop == limit[row]))
        row, found = row[whole], found[whole]
        best = best_in_group(span[row], found.stop - found.first)
        self._settle(span[row[best]], found[best])

    def _narrow_to_unnamed_species(self) -> None:
        """NCBI has a taxon called "Bacillus sp." under many a genus, and the span may be just that name."""
        taxonomy, rows = self.taxonomy, np.flatnonzero(self.taxonomy.levels(self.linked.taxon) == Level.GENUS)
        for row, text in zip(rows.tolist(), self.batch.texts(self.spans[rows]), strict=True):
            if unnamed := _UNNAMED.fullmatch(text):
                first = taxonomy.rows(self.linked.taxon[row])
                at = taxonomy.names[first : taxonomy.stop[first]].index(f"{unnamed[1]} sp.").as_py()
                self.linked.taxon[row] = taxonomy.ids[first + max(at, 0)]


def _ends_word(batch: Batch, stop: np.ndarray) -> np.ndarray:
    """At a space, or at the colon that parts two antigens, as in O8:K88."""
    after = batch.word.take(stop, mode="clip")
    return batch.spaced.take(stop, mode="clip") | batch.words.among(":)")[after]
