"""Extend a species or genus over the designation that follows it: "E. coli" to "E. coli O157:H7"."""

import re
from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.taxa.evidence import Evidence, Mentions
from normspark.taxa.taxonomy import Level, Taxonomy
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import LOWER, SYMBOL

MAX_TOKENS = 14
_MIXER = np.uint64(
    0xD6E8FEB86659FD93
)  # not the base of the words' own hashes, or "DH5" would collide with "H5"

# Authors use these freely, or leave them out, so keys skip them.
_MARKERS = (
    "sp spp ssp subsp subspecies var variety f forma pv pathovar bv biovar biotype sv ser serovar serotype "
    "serogroup type subtype genotype str strain substr isolate"
)
MARKERS = _MARKERS.split()
_SKIPPED_SYMBOLS = ".-‐–_:/('"
_UNTELLING = re.compile(r"^.{,2}$|^/|\(|(?:^|\s)[a-z]{1,3}$")
_CONTINUATION = re.compile(r"-[A-Z0-9]|[.,][0-9]|%")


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
        row, strains = self.designated(batch, Spans.of(names.stop, limit), names.taxon, taxonomy)
        alone = _stand_alone(batch, strains)
        row, strains = row[alone], strains[alone]
        extended = names[row].moved_to(Spans.of(names.first[row], strains.stop), Evidence.STRAIN)
        extended.taxon[:] = strains.taxon
        return Mentions.concat(mentions, extended).longest()

    def designated(
        self, batch: Batch, spans: Spans, taxa: np.ndarray, taxonomy: Taxonomy
    ) -> tuple[np.ndarray, Mentions]:
        """Each designation that opens a span and belongs to the span's taxon, after the row of its span."""
        rows, stop, keys = designation_keys(batch, spans, taxonomy.species(taxa))
        at = positions(self.keys, keys)
        rows, stop, at = rows[at >= 0], stop[at >= 0], at[at >= 0]
        return rows, Mentions.of(Spans.of(spans.first[rows], stop), self.taxon[at], Evidence.STRAIN)


def designation_keys(batch: Batch, spans: Spans, anchors: np.ndarray) -> tuple[np.ndarray, ...]:
    """Read all spans a token at a time. Gives (row, stop, key) wherever a designation could end."""
    words = batch.words
    marker = words.among(MARKERS)
    skipped = marker | words.among(_SKIPPED_SYMBOLS)
    rows, keys, found = np.arange(len(spans)), anchors.astype(np.uint64), []
    for step in range(MAX_TOKENS):
        going = spans.first[rows] + step < spans.stop[rows]
        rows, keys = rows[going], keys[going]
        token = spans.first[rows] + step
        word = batch.word[token]
        counts = ~skipped[word] | batch.joined[token] | batch.joined[token + 1]
        keys = np.where(counts, keys * _MIXER + words.key[word], keys)
        ends = counts & ~batch.joined[token + 1]
        found.append((rows[ends], token[ends] + 1, keys[ends]))
        # No designation has a comma, and few have lower-case words after their first tokens.
        plain = counts & (words.kind[word] == LOWER) & batch.spaced[token] & (step > 2)
        going = ~(counts & (words.kind[word] == SYMBOL)) & (
            ~plain | marker[batch.word.take(token + 1, mode="clip")]
        )
        rows, keys = rows[going], keys[going]
        if not len(rows):
            break
    return tuple(map(np.concatenate, zip(*found, strict=True)))


def _stand_alone(batch: Batch, strains: Mentions) -> np.ndarray:
    """Not the "K" of "E. coli K antigen", the "by" of "Bacillus sp. by", or the start of a longer code."""
    ends = batch.end[strains.stop - 1].tolist()
    limits = (batch.doc_start[batch.doc[strains.first] + 1] - 1).tolist()
    plausible = [
        not _UNTELLING.search(text) and not _CONTINUATION.match(batch.text, end, limit)
        for text, end, limit in zip(batch.texts(strains.spans), ends, limits, strict=True)
    ]
    return np.array(plausible, bool)
