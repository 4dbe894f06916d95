"""Extend a species or genus over the designation that follows it: "E. coli" to "E. coli O157:H7"."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.taxa.evidence import Evidence, Mentions
from normspark.taxa.taxonomy import Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import HASH_BASE, LOWER, SYMBOL
from normspark.text.words import string_keys

MAX_TOKENS = 14
MIN_UNMARKED_LENGTH = 3  # the "B" of "E. coli B" counts only after a word such as "strain"

# Authors use these freely, or leave them out, so keys skip them.
MARKERS = ["sp", "spp", "ssp", "subsp", "subspecies", "var", "variety", "f", "forma", "pv", "pathovar", "bv", "biovar", "biotype", "sv", "ser", "serovar", "serotype", "serogroup", "type", "subtype", "genotype", "str", "strain", "substr", "isolate"]
_SKIPPED_SYMBOLS = [ord(symbol) for symbol in ".-‐–_:/('"]


@dataclass(frozen=True, eq=False)
class Strains:
    """Strains, subspecies and unnamed species, by the key of their species or genus and their designation."""

    keys: np.ndarray  # sorted
    taxon: np.ndarray

    def extend(self, batch: Batch, mentions: Mentions, taxonomy: Taxonomy) -> Mentions:
        """`mentions` in text order, with each name made as long and as exact as the text allows."""
        open_ended = mentions.are_rows & (taxonomy.levels(mentions.taxon) != Level.HIGHER)
        names = mentions[
            open_ended & ~mentions.rest_on(Evidence.UNLISTED, Evidence.DOUBTFUL, Evidence.ADJECTIVE)
        ]
        limit = batch.sentence_first[batch.sentence[names.stop - 1] + 1]
        strains = self.designated(batch, Spans.of(names.stop, limit), names.taxon, taxonomy)
        at = positions(names.stop, strains.first)
        extended = names[at].moved_to(Spans.of(names.first[at], strains.stop), Evidence.STRAIN)
        extended.taxon[:] = strains.taxon
        return Mentions.concat(mentions, extended).longest()

    def designated(self, batch: Batch, spans: Spans, taxa: np.ndarray, taxonomy: Taxonomy) -> Mentions:
        """The designations under each taxon with which its span opens, short ones first."""
        found = [Mentions.of(spans[:0], taxa[:0], Evidence.STRAIN)]
        for rows, stop, keys in designation_keys(batch, spans, taxonomy.species(taxa)):
            at = positions(self.keys, keys)
            rows, stop, at = rows[at >= 0], stop[at >= 0], at[at >= 0]
            found.append(Mentions.of(Spans.of(spans.first[rows], stop), self.taxon[at], Evidence.STRAIN))
        strains = Mentions.concat(*found)
        return strains[_stand_alone(batch, strains)]


def designation_keys(
    batch: Batch, spans: Spans, anchors: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Read the spans a token at a time. Yields (rows, stop, key) wherever a designation could end."""
    words = batch.words
    marker = np.isin(words.key, string_keys(MARKERS))
    skipped = marker | np.isin(words.initial, _SKIPPED_SYMBOLS)
    rows, keys = np.arange(len(spans)), anchors.astype(np.uint64)
    for step in range(MAX_TOKENS):
        going = spans.first[rows] + step < spans.stop[rows]
        rows, keys = rows[going], keys[going]
        token = spans.first[rows] + step
        word = batch.word[token]
        counts = ~skipped[word] | batch.joined[token] | batch.joined[token + 1]
        keys = np.where(counts, keys * HASH_BASE + words.key[word], keys)
        ends = counts & ~batch.joined[token + 1]
        yield rows[ends], token[ends] + 1, keys[ends]
        # No designation has a comma, or goes on past an ordinary word, unless a marker comes next.
        plain = counts & (words.kind[word] == LOWER) & batch.spaced[token]
        marker_next = marker[batch.word.take(token + 1, mode="clip")] | (step < 3)
        going = ~(counts & (words.kind[word] == SYMBOL)) & (~plain | marker_next)
        rows, keys = rows[going], keys[going]


def _stand_alone(batch: Batch, strains: Mentions) -> np.ndarray:
    """Leave out "K" in "E. coli K antigen", and what only opens a bracket or a longer code."""
    texts = batch.texts(strains.spans)
    plausible = [len(text) >= MIN_UNMARKED_LENGTH and "(" not in text for text in texts]
    after = np.minimum(strains.stop, len(batch.word) - 1)
    hyphenated = (batch.words.initial[batch.word[after]] == ord("-")) & ~batch.spaced[after]
    continued = hyphenated & (batch.words.kind[batch.word.take(after + 1, mode="clip")] != LOWER)
    return np.array(plausible, bool) & ~(
        continued & (batch.doc.take(after + 1, mode="clip") == batch.doc[after])
    )
