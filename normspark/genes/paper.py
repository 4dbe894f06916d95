"""The method of "A Joint Model for Normalizing Gene and Organism Mentions in Text", sections 3.2 to 3.4.

A (mention, gene) pair is labelled negative or organism-positive. A gene has one organism, so two labels are
open to each pair, and argmax w·f(x, y) is the sign of w·(f(x, organism-positive) - f(x, negative)).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.arrays import members, offsets_of, ranges
from normspark.genes.cues import Cues
from normspark.genes.lexicon import Lexicon
from normspark.genes.matching import Hits, match
from normspark.genes.proposals import Scan
from normspark.genes.senses import Scored, Senses
from normspark.genes.spotter import Spotted
from normspark.groups import best_in_group, pair_keys
from normspark.learning.linear import Linear
from normspark.learning.tagger import Tagger
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.spans import Spans
from normspark.text.words import string_keys

COLUMNS = 1 << 22
_NEGATIVE, _POSITIVE = -1, -2  # the labels that are no organism
_CONTEXT = 40  # tokens of the sentence on each side


@dataclass(frozen=True, eq=False)
class PaperSpotter:
    """The tagger's one best labelling, trained for recall. It has no families and no doubts."""

    tagger: Tagger

    def find(self, scan: Scan) -> Spotted:
        spans = self.tagger.tag(scan.batch, scan.cues).spans
        return self.accept(scan, spans[spans.without_overlaps()])

    def accept(self, scan: Scan, spans: Spans) -> Spotted:
        return Spotted(spans, np.ones(len(spans)), np.zeros(len(spans)))


class Predicates(NamedTuple):
    """A row for each predicate that holds of each pair."""

    pair: np.ndarray
    key: np.ndarray
    independent: np.ndarray  # of the organism

    def features(self, species: np.ndarray, decomposed: bool) -> tuple[np.ndarray, np.ndarray]:
        """The (pair, column) of each feature. Equation 3 adds the label `positive`, shared by all."""
        shared = np.flatnonzero(self.independent & decomposed)
        every = np.arange(len(self.pair))
        rows = np.concatenate([every, every, shared])
        labels = np.concatenate(
            [species[self.pair], np.full(len(every), _NEGATIVE), np.full(len(shared), _POSITIVE)]
        )
        return self.pair[rows], (pair_keys(self.key[rows], labels) % COLUMNS).astype(np.int32)


@dataclass(frozen=True, eq=False)
class PaperScorer:
    classifier: Linear
    decomposed: bool
    diseases: NameIndex

    def score(self, senses: Senses, lexicon: Lexicon) -> Scored:
        """Each mention is classified; a sense has the chance of its best mention."""
        spans = senses.spotted.spans
        pairs = candidate_pairs(senses.batch, spans, lexicon)
        holding = predicates(
            Scan(senses.batch, lexicon.gazetteer), spans, pairs, lexicon, senses.cues, self.diseases
        )
        features = holding.features(lexicon.genes.species[pairs.gene], self.decomposed)
        margin = self.classifier.margins(*features, len(pairs.gene))
        sense = senses.groups.of[pairs.text]
        best = best_in_group(sense << 32 | pairs.gene, margin)
        return Scored(
            sense[best],
            pairs.member[best],
            pairs.gene[best],
            pairs.route[best],
            0.5 + np.tanh(margin[best] / 2) / 2,
        )


def candidate_pairs(batch: Batch, spans: Spans, lexicon: Lexicon) -> Hits:
    """The closest hit of each mention on each gene, in order of mention."""
    hits = match(batch.texts(spans), lexicon)
    best = best_in_group(hits.text << 32 | hits.gene, hits.spelled - 2.0 * hits.kind - 10.0 * hits.route)
    return Hits(*(column[best] for column in hits))


def predicates(
    scan: Scan, spans: Spans, pairs: Hits, lexicon: Lexicon, cues: Cues, diseases: NameIndex
) -> Predicates:
    """The list of section 3.4."""
    batch, mention, every = scan.batch, np.arange(len(spans)), np.arange(len(pairs.gene))
    words, stems = batch.words.key[batch.word], batch.words.pieces("stemmed")[0][batch.word]
    sentence = batch.sentence[spans.first]
    first = np.maximum(batch.sentence_first[sentence], spans.first - _CONTEXT)
    stop = np.minimum(batch.sentence_first[sentence + 1], spans.stop + _CONTEXT)
    owner, token = ranges(first, stop)
    after, outside = token >= spans.stop[owner], (token < spans.first[owner]) | (token >= spans.stop[owner])
    offset = np.where(after, token - spans.stop[owner] + 1, token - spans.first[owner])
    near = outside & (np.abs(offset) <= 2)

    def in_sentence(found: Spans, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        opening = np.zeros(len(words), np.int64)
        opening[found.first] = values
        present = outside & (opening[token] != 0)
        return owner[present], opening[token[present]]

    names, entry, spelled = scan.matches
    of_mention = [  # each is (mention, value), and whether it is independent of the organism
        ((mention, batch.keys(spans, "exact")), False),
        ((owner[near], pair_keys(offset, words[token])[near]), True),
        ((mention, spans.stop - spans.first), True),
        ((mention, np.bincount(pairs.text, minlength=len(spans))), True),
        (_affixes(batch, spans), True),
        ((owner, words[token]), False),
        ((owner, stems[token]), False),
        ((pairs.text, lexicon.genes.species[pairs.gene]), False),
        (in_sentence(names, (1 + scan.gazetteer.kind[entry]) * spelled), True),
        (in_sentence(cues.spans, cues.organism), False),
        (in_sentence(diseases.find(batch)[0], np.ones(1, np.int64)), True),
    ]
    of_pair = [
        ((every, lexicon.genes.ids[pairs.gene]), False),
        ((every, pair_keys(pairs.route, pairs.kind, pairs.spelled)), True),
    ]
    offsets = offsets_of(np.bincount(pairs.text, minlength=len(spans)))
    found = []
    for template, ((row, value), independent) in enumerate(of_mention + of_pair):
        key = pair_keys(np.full(len(row), template), value)
        once = np.unique(pair_keys(row, key), return_index=True)[1]
        which, pair = members(offsets, row[once]) if template < len(of_mention) else (slice(None), row[once])
        found.append((pair, key[once][which], np.full(len(pair), independent)))
    return Predicates(*map(np.concatenate, zip(*found, strict=True)))


def _affixes(batch: Batch, spans: Spans) -> tuple[np.ndarray, np.ndarray]:
    """The prefixes and suffixes, of up to four characters, of each mention's words."""
    mention, token = spans.tokens()
    words = [batch.words.text[word] for word in batch.word[token].tolist()]
    affixes = [
        affix for word in words for size in range(1, 5) for affix in (word[:size] + ">", "<" + word[-size:])
    ]
    return np.repeat(mention, 8), string_keys(affixes)
