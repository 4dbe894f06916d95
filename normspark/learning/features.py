"""The sequence tagger's features, as 32-bit hashes; 0 means absent.

Most belong to a word rather than a token, so their weights are summed once per batch and word.
The orthographic predicates of the gene paper's Table 1 are all functions of the shapes here: that of a token
("Aaaa", "AAA", "00") and that of its chunk, the run of tokens that makes "IL-2R" ("A-0A").
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.groups import HASH_BASE
from normspark.kernel import kernel
from normspark.learning.word_classes import WordClasses
from normspark.text.batch import Batch
from normspark.text.forms import ROMAN
from normspark.text.tokens import SYMBOL
from normspark.text.words import hash_slices

WINDOW = 2  # tokens of context on each side
_MAX_SPELLED = 24  # characters of a word that give n-grams


class Features(NamedTuple):
    word: np.ndarray  # of each token
    spelling: np.ndarray  # ragged, per word: features that count only at the word's own position
    spelling_offsets: np.ndarray
    context: np.ndarray  # a row per word: features with a weight for each position in the window
    token: np.ndarray  # a row per token: conjunctions


@dataclass(frozen=True, eq=False)
class FeatureExtractor:
    classes: WordClasses

    def extract(self, batch: Batch) -> Features:
        words, classes = batch.words, batch.once(self.classes.of).astype(np.uint64)
        kind = np.where(words.kind == SYMBOL, words.initial + 64, words.kind + 32 * words.capitalised)
        brief = kind.astype(np.uint64)
        shape = brief * HASH_BASE + (np.minimum(words.length, 6) + 8 * words.among(ROMAN)).astype(np.uint64)
        chars, ends = words.spelled
        suffix = hash_slices(chars, np.maximum(ends[1:] - 3, ends[:-1]), ends[1:])[0]
        frequency = shape * HASH_BASE + classes[:, -1]
        context = _hash_columns(np.column_stack([words.key, shape, suffix, frequency, classes[:, :-1]]))
        spelling, offsets = _spelling(chars, ends, words.pieces("exact")[0])

        # A short form is what its long form is: "CT" is no gene where it stands for "computed tomography".
        defined_as = np.full(len(batch.word), -1, np.int32)
        uses, definition = batch.abbreviations.uses
        use, token = uses.tokens()
        defined_as[token] = batch.word[batch.abbreviations.long.stop[definition[use]] - 1]

        chunked = (words.kind != SYMBOL) | words.among("-‐‑+'")
        columns = words.key, brief, shape, suffix, classes[:, 1].copy(), chunked
        conjunctions = _conjunctions(batch.sentence_first, batch.word, batch.spaced, defined_as, *columns)
        return Features(batch.word, spelling, offsets, context, conjunctions)


@kernel
def feature(template: int, a: np.uint64, b: np.uint64) -> np.uint32:
    """The hash of one value of one feature template; never 0."""
    mixed = (a * HASH_BASE ^ b + np.uint64(template) * np.uint64(0xD6E8FEB86659FD93)) * HASH_BASE
    return np.uint32((mixed ^ mixed >> np.uint64(29)) * HASH_BASE >> np.uint64(33)) + np.uint32(1)


@kernel
def _hash_columns(values: np.ndarray) -> np.ndarray:
    hashed = np.empty(values.shape, np.uint32)
    for row in range(len(values)):
        for column in range(values.shape[1]):
            hashed[row, column] = feature(column, values[row, column], np.uint64(0))
    return hashed


@kernel
def _spelling(chars: np.ndarray, offsets: np.ndarray, exact: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word as written, its prefixes and suffixes of up to five characters, and its inner 4-grams."""
    found = np.empty(len(chars) + 11 * len(exact), np.uint32)
    found_offsets = np.zeros(len(offsets), np.int64)
    count = 0
    for word in range(len(exact)):
        begin, end = offsets[word], offsets[word + 1]
        found[count] = feature(20, exact[word], np.uint64(0))
        count += 1
        prefix = suffix = np.uint64(0)
        for size in range(min(5, end - begin - 1)):
            prefix = prefix * HASH_BASE + np.uint64(chars[begin + size])
            suffix = suffix * HASH_BASE + np.uint64(chars[end - 1 - size])
            found[count], found[count + 1] = feature(21, prefix, prefix), feature(22, suffix, suffix)
            count += 2
        for at in range(begin + 1, min(end, begin + _MAX_SPELLED) - 4):
            left, right = (chars[at] << 21) + chars[at + 1], (chars[at + 2] << 21) + chars[at + 3]
            found[count] = feature(23, np.uint64(left), np.uint64(right))
            count += 1
        found_offsets[word + 1] = count
    return found[:count], found_offsets


@kernel
def _conjunctions(
    sentence_first: np.ndarray,
    word: np.ndarray,
    spaced: np.ndarray,
    defined_as: np.ndarray,
    key: np.ndarray,
    brief: np.ndarray,
    shape: np.ndarray,
    suffix: np.ndarray,
    cluster: np.ndarray,
    chunked: np.ndarray,
) -> np.ndarray:
    found = np.zeros((len(word), 10), np.uint32)
    none = np.uint64(0)
    for sentence in range(len(sentence_first) - 1):
        first, stop = sentence_first[sentence], sentence_first[sentence + 1]
        chunk_first = chunk_stop = first
        chunk_key = chunk_shape = none
        for token in range(first, stop):
            if token == chunk_stop:
                chunk_first, chunk_key, chunk_shape = token, none, none
                while chunk_stop < stop and (
                    chunk_stop == token
                    or (chunked[word[token]] and chunked[word[chunk_stop]] and not spaced[chunk_stop])
                ):
                    chunk_key = chunk_key * HASH_BASE + key[word[chunk_stop]]
                    chunk_shape = chunk_shape * HASH_BASE + brief[word[chunk_stop]]
                    chunk_stop += 1
            this, opens, closes = word[token], token == first, token == stop - 1
            left, right = word[token - (not opens)], word[token + (not closes)]
            spacing = np.uint64((2 if opens else spaced[token]) + (8 if closes else 4 * spaced[token + 1]))
            found[token, 0] = feature(30, none if opens else key[left], key[this])
            found[token, 1] = feature(31, key[this], none if closes else key[right])
            found[token, 2] = feature(
                32, brief[left] * HASH_BASE + brief[right], shape[this] * HASH_BASE + spacing
            )
            found[token, 3] = feature(
                33, none if opens else cluster[left], cluster[this] * HASH_BASE + brief[this]
            )
            found[token, 4] = feature(
                34, cluster[this] * HASH_BASE + brief[this], none if closes else cluster[right]
            )
            if chunk_stop - chunk_first > 1:
                place = np.uint64(token - chunk_first)
                found[token, 5] = feature(35, chunk_key, place)
                found[token, 6] = feature(36, chunk_shape, place)
                found[token, 7] = feature(37, key[word[chunk_stop]] if chunk_stop < stop else none, none)
            if defined_as[token] >= 0:
                found[token, 8] = feature(38, suffix[defined_as[token]], none)
                found[token, 9] = feature(39, cluster[defined_as[token]], none)
    return found
