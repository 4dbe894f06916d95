"""Find the ontology's names and their variants in text. With no tagger, they are the mentions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.concepts.general_words import GENERAL_WORDS
from normspark.groups import best_in_group
from normspark.text.batch import Batch
from normspark.text.forms import JOINERS, is_symbol, singular
from normspark.text.names import NameIndex
from normspark.text.preprocess import STOP_WORDS
from normspark.text.spans import Spans
from normspark.text.tokens import UPPER

# The chance that a match is a mention, by kind of name: round guesses, as nothing calibrates them.
PHRASE, WORD, SYMBOL, DOUBTFUL = 0.95, 0.85, 0.6, 0.1
MAX_INITIALS = 4
MAX_OWN_WORDS = 3  # of a conjunct, beside the head that it shares

_JOINERS = "".join(JOINERS)
_INVERTED = re.compile(r"([^,]+), ([^,]+)")
_LATIN_PLURALS = {"um": "a", "us": "i", "a": "ae", "is": "es", "ex": "ices"}
_BRITISH = {
    r"\b(tumo|behavio|colo|odo)r": r"\1ur",
    r"\b(h|f|c|p)e(?=m[ao]|c[aeu]|diat)": r"\1ae",
    r"(?<=\w\w)emia\b": "aemia",
    r"\be(?=dema|sophag|strogen)|(?<=rrh)e(?=a\b)": "oe",
}


@dataclass(frozen=True, eq=False)
class Gazetteer:
    words: NameIndex  # matched in any case and number
    symbols: NameIndex  # matched as written, so that WAS is not "was"
    word_chance: np.ndarray  # per entry
    symbol_chance: np.ndarray

    @classmethod
    def build(cls, names: Sequence[str]) -> Gazetteer:
        names = [name.strip(_JOINERS) or name for name in names]  # matching skips them, so "-S-" is just "S"
        symbols = [name for name in names if is_symbol(name)]
        words = [variant for name in names if not is_symbol(name) for variant in _variants(name)]
        indexes = NameIndex.build(words, "singular"), NameIndex.build(symbols, "exact")
        word_chance, symbol_chance = (
            np.array([_chance(listed[row]) for row in index.first_name(np.arange(len(index)))], float)
            for listed, index in zip((words, symbols), indexes, strict=True)
        )
        return cls(*indexes, word_chance, symbol_chance)

    def matches(self, batch: Batch) -> tuple[Spans, np.ndarray]:
        """Every occurrence of a name, overlapping and coordinated ones too, and the chance of its kind."""
        (words, word), (symbols, symbol) = self.words.find(batch), self.symbols.find(batch)
        initials = (batch.words.kind == UPPER) & (batch.words.length <= MAX_INITIALS)  # COD is not cod
        is_initials = initials[batch.word[words.first]] & (words.stop - words.first == 1)
        conjuncts = _conjuncts(batch, words)
        conjunct = self.words.lookup(batch, conjuncts)
        chance = [
            np.where(is_initials, DOUBTFUL, self.word_chance[word]),
            self.symbol_chance[symbol],
            self.word_chance[conjunct[conjunct >= 0]],
        ]
        return Spans.concat(words, symbols, conjuncts[conjunct >= 0]), np.concatenate(chance)

    def find(self, batch: Batch) -> tuple[Spans, np.ndarray]:
        """The mentions: "cheese" inside "cheese brine" is one, but not "cancer" inside "breast cancer"."""
        spans, chance = batch.once(self.matches)
        undefined = (
            batch.abbreviations.definition(spans) < 0
        )  # a defined short form means what its document says
        spans, chance = spans[undefined], chance[undefined]
        longest = best_in_group(spans.gap_first, spans.stop - spans.first + chance)
        spans, chance = spans[longest], chance[longest]
        uses, definition = batch.abbreviations.uses
        row = rows_among(spans, batch.abbreviations.long)[definition]
        return Spans.concat(spans, uses[row >= 0]), np.concatenate([chance, chance[row[row >= 0]]])


def places(spans: Spans) -> np.ndarray:
    """A number for each span that orders them by position, and is equal only for the same tokens."""
    lengths = (np.minimum(end - spans.first, 1023) for end in (spans.stop, spans.gap_first, spans.gap_stop))
    return sum((length << 10 * at for at, length in enumerate(lengths)), spans.first << 30)


def rows_among(spans: Spans, wanted: Spans) -> np.ndarray:
    """The row of `spans` that equals each wanted span, or -1."""
    keys, rows = np.unique(places(spans), return_index=True)
    return np.append(rows, -1)[positions(keys, places(wanted))]


def _conjuncts(batch: Batch, names: Spans) -> Spans:
    """Where a name follows "and" or "or": the words before the conjunction, with each ending of that name.

    So "ovarian cancer" in "breast and ovarian cancer" proposes "breast cancer".
    """
    is_conjunction = batch.words.among({"and", "or", "/"})
    names = names[(names.stop - names.first > 1) & (names.first > 1)]
    names = names[is_conjunction[batch.word[names.first - 1]]]
    own, skipped = np.indices((MAX_OWN_WORDS, MAX_OWN_WORDS)).reshape(2, -1).repeat(len(names), axis=1) + 1
    first, stop = (np.tile(column, MAX_OWN_WORDS**2) for column in (names.first, names.stop))
    spans = Spans(first - 1 - own, stop, first - 1, first + skipped)
    spans = spans[(spans.first >= 0) & (spans.gap_stop < spans.stop)]
    return spans[batch.sentence[spans.first] == batch.sentence[spans.stop - 1]]


def _variants(name: str) -> Iterator[str]:
    """The name as prose may write it: "Dystrophy, Myotonic" turned round, British, or a Latin plural."""
    name = name.lower()
    spellings = [name]
    if inverted := _INVERTED.fullmatch(name):
        spellings.append(f"{inverted[2]} {inverted[1]}")
    for spelling in spellings:
        british = spelling
        for american, replacement in _BRITISH.items():
            british = re.sub(american, replacement, british)
        for variant in dict.fromkeys([spelling, british]):
            yield variant
            for ending, plural in _LATIN_PLURALS.items():
                if variant.endswith(ending) and len(variant) > 4:
                    yield variant.removesuffix(ending) + plural


def _chance(name: str) -> float:
    words = [singular(word) for word in re.findall(r"[^\W\d_]+", name.lower())]
    if len(name) < 3 or all(word in STOP_WORDS for word in words):
        return DOUBTFUL
    if len(words) > 1:
        return PHRASE
    if name.isalpha() and words[0] in GENERAL_WORDS:
        return DOUBTFUL
    if is_symbol(name):
        return (
            SYMBOL if len(name) > 3 else DOUBTFUL
        )  # a shorter one counts only where its document defines it
    return WORD
