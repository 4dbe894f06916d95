"""Find mentions as annotated documents taught: a tagger and the names propose spans, a forest judges."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.concepts.gazetteer import Gazetteer, places, rows_among
from normspark.concepts.general_words import GENERAL_WORDS
from normspark.concepts.phrases import OPENS_TAIL
from normspark.groups import Groups, best_in_group
from normspark.learning.forest import Forest
from normspark.learning.tagger import Tagger
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.preprocess import STOP_WORDS
from normspark.text.spans import Spans

SLACK = 0.5  # how far behind the tagger's best labelling a span may be and still be proposed
_ABSENT = -1.0
_GENERAL = GENERAL_WORDS | {word + "s" for word in GENERAL_WORDS}


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The ontology's names, as cues for the tagger."""

    gazetteer: Gazetteer
    word_keys: np.ndarray  # sorted: the words of the names, in the singular
    word_role: np.ndarray  # 1 only ever a modifier, 2 a head, 3 the head of many names

    def matches(self, batch: Batch) -> tuple[Spans, np.ndarray]:
        return batch.once(self.gazetteer.matches)

    def roles(self, batch: Batch) -> np.ndarray:
        """Each token's role, or 0."""
        return np.append(self.word_role, np.int32(0))[positions(self.word_keys, word_keys(batch))][batch.word]

    def cues(self, batch: Batch) -> list[np.ndarray]:
        spans = self.matches(batch)[0]
        spans = spans[~spans.has_gap]
        return [spans[spans.without_overlaps()].position_codes(len(batch.word)), batch.once(self.roles)]


@dataclass(frozen=True, eq=False)
class Proposer:
    """What was learnt from some of the annotated documents."""

    lexicon: Lexicon
    tagger: Tagger
    seen: NameIndex  # the examples' mentions
    seen_counts: np.ndarray  # per entry: times marked, times met
    head_keys: np.ndarray
    head_counts: np.ndarray  # per word: times the head of a mention, times met

    def propose(self, batch: Batch) -> tuple[Spans, np.ndarray]:
        """Distinct spans in text order, and a row of features for each."""
        tagged, margins = self.tagger.tag(batch, self.lexicon.cues(batch), SLACK)
        best, best_margin = tagged[margins >= 0], margins[margins >= 0]
        # A general word alone, such as "its" or "weeks", is a mention only if an example says so.
        general = (tagged.stop - tagged.first == 1) & batch.words.among(_GENERAL)[batch.word[tagged.first]]
        usable = _is_well_formed(batch, tagged) & (~general | (self.seen.lookup(batch, tagged) >= 0))
        named, name_chance = self.lexicon.matches(batch)
        seen, seen_entry = self.seen.find(batch)
        uses, definition = batch.abbreviations.uses
        hinted = np.isin(batch.abbreviations.long.stop, np.concatenate([best.stop, named.stop, seen.stop]))
        spans, rows = _distinct([tagged[usable], named, seen, uses[hinted[definition]]])

        margin, name, counts = np.full(len(spans), _ABSENT), np.zeros(len(spans)), np.zeros((len(spans), 2))
        margin[rows[0]], counts[rows[2]] = margins[usable], self.seen_counts[seen_entry]
        np.maximum.at(name, rows[1], name_chance)
        head = heads(batch, spans)
        columns = [
            *_votes(batch, spans, head, margin, name),
            *_rates(counts),
            *_surroundings(spans, best, best_margin),
            *self._wording(batch, spans, head),
        ]
        return spans, np.column_stack(columns).astype(np.float32)

    def _wording(self, batch: Batch, spans: Spans, head: np.ndarray) -> list[np.ndarray]:
        """Features of each span's extent, its head word and its neighbours."""
        known = positions(self.head_keys, word_keys(batch)[batch.word[head]])
        roles, doc, length = batch.once(self.lexicon.roles), batch.doc[spans.first], spans.stop - spans.first
        before = np.maximum(spans.first - 1, batch.doc_first[doc])
        after = np.minimum(spans.stop, batch.doc_first[doc + 1] - 1)
        extent = [length, spans.stop - 1 - head, spans.has_gap, Groups(head).max(length) - length]
        words = [
            roles[head],
            roles[after],
            roles[before],
            batch.words.kind[batch.word[head]],
            batch.spaced[after],
        ]
        return [*_rates(self.head_counts[known] * (known >= 0)[:, None]), *extent, *words]


@dataclass(frozen=True, eq=False)
class Finder:
    proposer: Proposer
    judge: Forest

    def find(self, batch: Batch) -> tuple[Spans, np.ndarray]:
        """The best span around each head word, and its chance. Mentions with different heads may nest."""
        spans, features = self.proposer.propose(batch)
        chance = self.judge.probability(features)
        best = best_in_group(heads(batch, spans), chance)
        spans, chance = spans[best], chance[best]
        # A short form is as likely as its long form: the best span with the same head.
        long_heads = np.append(heads(batch, batch.abbreviations.long), -1)
        long_head = long_heads[batch.abbreviations.definition(spans)]
        meant = np.append(chance, 0)[positions(heads(batch, spans), long_head)]
        return spans, np.where(long_head < 0, chance, np.maximum(meant, (meant + chance) / 2))


def word_keys(batch: Batch) -> np.ndarray:
    return batch.words.pieces("singular")[0]


def heads(batch: Batch, spans: Spans) -> np.ndarray:
    """Each span's last token before a preposition or its gap: "blood" in "whole blood of patients"."""
    breaks = batch.once(_breaks)
    return np.minimum(spans.gap_first, breaks[np.searchsorted(breaks, spans.first, "right")]) - 1


def _distinct(parts: list[Spans]) -> tuple[Spans, list[np.ndarray]]:
    """The distinct spans in text order, and where each part's spans stand among them."""
    proposed = Spans.concat(*parts)
    _, first, row = np.unique(places(proposed), return_index=True, return_inverse=True)
    return proposed[first], np.split(row, np.cumsum([len(part) for part in parts[:-1]]))


def _votes(
    batch: Batch, spans: Spans, head: np.ndarray, margin: np.ndarray, name: np.ndarray
) -> list[np.ndarray]:
    """What the tagger and the names say of each span, of its rivals, of its repeats and of its long form."""
    rivals, repeats = Groups(head), Groups(batch.keys(spans, "singular"), batch.doc[spans.first])
    defined = batch.abbreviations.definition(spans)
    long = np.append(rows_among(spans, batch.abbreviations.long), -1)[defined]
    long_margin = np.where(defined < 0, _ABSENT - 1, np.append(margin, _ABSENT)[long])
    by_tagger = [margin, rivals.max(margin), repeats.max(margin), long_margin]
    return [*by_tagger, name, rivals.max(name), np.append(name, -1)[long]]


def _is_well_formed(batch: Batch, spans: Spans) -> np.ndarray:
    """Whether a tagged span is whole words of one clause, with no grammatical word at an edge."""
    loose = batch.once(_loose_words)
    span, token = spans.tokens()
    initial = batch.words.initial[batch.word[token]]
    opened = np.bincount(span, (initial == ord("(")).astype(int) - (initial == ord(")")), len(spans))
    crosses = np.bincount(span, batch.words.among(";:")[batch.word[token]], len(spans)) > 0
    edges = loose[batch.word[spans.first]] | loose[batch.word[spans.stop - 1]]
    return batch.is_whole(spans) & ~edges & ~crosses & (opened == 0)


def _loose_words(batch: Batch) -> np.ndarray:
    """A capital letter is a symbol, as in "hemophilia A"."""
    words = batch.words
    return words.among(STOP_WORDS | OPENS_TAIL | {"-", "/", "."}) & ~(words.capitalised & (words.length == 1))


def _breaks(batch: Batch) -> np.ndarray:
    return np.append(
        np.flatnonzero(batch.words.among(OPENS_TAIL)[batch.word] & batch.spaced), len(batch.word)
    )


def _rates(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    marked, met = counts.T
    return marked, (marked + 0.3) / (met + 1)


def _surroundings(spans: Spans, best: Spans, margin: np.ndarray) -> tuple[np.ndarray, ...]:
    """Of the best tagged span around each span's last token: its margin, and its tokens before and after."""
    at = np.searchsorted(best.stop, spans.stop)
    first, stop = np.append(best.first, np.iinfo(np.int32).max)[at], np.append(best.stop, 0)[at]
    values = np.append(margin, 0)[at], spans.first - first, stop - spans.stop
    return tuple(np.where(first < spans.stop, value, -10) for value in values)
