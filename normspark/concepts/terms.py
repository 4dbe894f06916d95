"""The stems that names are made of, and the ones that a word resembles in spelling or in meaning."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.arrays import members, offsets_of, positions, ranges, run_starts
from normspark.concepts.phrases import Phrases
from normspark.concepts.search import InvertedIndex, as_bytes, nearest, paired_dots, unit
from normspark.concepts.space import WordSpace
from normspark.text.words import spell, string_keys

SPELLED_ALIKE, SUBSTITUTES, MEANT_ALIKE = 3, 3, 3
MIN_SPELLING, MIN_MEANING = 0.45, 0.4
TAIL_WEIGHT, HEAD_WEIGHT = 0.3, 1.5
_MIN_SPELLED, _MAX_SPELLED = 4, 40  # characters
_TRIGRAM_REACH = 150
_MAX_RIVALS = 12  # names that differ in one place; more are a list of acronyms
_SUBSTITUTION_PRIOR = 3  # concepts, so that one pair of synonyms proves little
_FULL_AGREEMENT = 0.5  # the cosine at which word vectors fully back a like spelling


class Reading(NamedTuple):
    """For each item of some phrases: its own term, then like spellings, substitutes and like meanings."""

    term: np.ndarray  # -1 for none
    likeness: np.ndarray
    weight: np.ndarray  # one per item: its rarity among the names, times the importance of its place


@dataclass(frozen=True, eq=False)
class Terms:
    keys: np.ndarray  # sorted hashes of the stems
    rarity: np.ndarray  # inverse concept frequency, with a last value for unknown stems
    trigram_keys: np.ndarray
    trigrams: InvertedIndex
    substitutes: np.ndarray  # per term, then for unknown stems: the terms that take its place in synonyms
    substitution: np.ndarray
    meant_alike: np.ndarray  # per row of the word space: the nearest terms
    meant_likeness: np.ndarray
    meanings: np.ndarray  # bytes: each term's direction in the word space

    @classmethod
    def build(cls, names: Phrases, concept: np.ndarray, space: WordSpace | None, wanted: np.ndarray) -> Terms:
        """From names and their concepts. Like meanings are found for the `wanted` rows of the space."""
        used = np.unique(names.word)
        keys, first = np.unique(string_keys(names.stems)[used], return_index=True)
        term = positions(keys, string_keys(names.stems))[names.word]
        concepts = np.bincount(np.unique(concept[names.phrase] * len(keys) + term) % len(keys))
        rarity = np.log(1 + (len(np.unique(concept)) + 1) / np.append(concepts, 1))

        owner, trigram, weight = _trigrams([names.stems[word] for word in used[first]])
        trigram_keys, trigram = np.unique(trigram, return_inverse=True)
        trigrams = InvertedIndex.build(trigram, owner, weight, len(trigram_keys), np.arange(len(keys)))

        shape = (len(space.vectors) if space else 1, MEANT_ALIKE)
        alike, likeness = np.full(shape, -1, np.int32), np.zeros(shape, np.float32)
        meanings = np.zeros((len(keys), space.vectors.shape[1] if space else 0), np.float32)
        if space:
            pairs = np.unique(np.column_stack([term, space.rows(names)]), axis=0)
            np.add.at(meanings, pairs[:, 0], space.floats(pairs[:, 1]))
            alike[wanted], likeness[wanted] = nearest(space.floats(wanted), unit(meanings), MEANT_ALIKE)
            alike[likeness < MIN_MEANING] = -1
        return cls(
            keys,
            rarity,
            trigram_keys,
            trigrams,
            *_substitutes(names, concept, term, concepts),
            alike,
            likeness,
            as_bytes(unit(meanings)),
        )

    def __len__(self) -> int:
        return len(self.keys)

    def of(self, phrases: Phrases) -> tuple[np.ndarray, np.ndarray]:
        """Each item's term, or -1, and its weight."""
        term = positions(self.keys, string_keys(phrases.stems))[phrases.word]
        place = np.where(phrases.is_head, HEAD_WEIGHT, np.where(phrases.in_core, 1.0, TAIL_WEIGHT))
        return term, self.rarity[term] * place

    def read(self, phrases: Phrases, space: WordSpace | None, rows: np.ndarray) -> Reading:
        """`rows` are the items' rows in the word space."""
        own, weight = self.of(phrases)
        spelled, spelling = self._spelled_alike(phrases.stems)
        term = np.column_stack(
            [own, spelled[phrases.word], self.substitutes[own], self.meant_alike[rows]]
        ).astype(np.int32)
        likeness = np.column_stack(
            [np.ones(len(own)), spelling[phrases.word], self.substitution[own], self.meant_likeness[rows]]
        )
        term[:, 1:][term[:, 1:] == own[:, None]] = -1
        if space:
            # "Flounder" is spelled like "flour" by chance, which their vectors show.
            item, column = np.nonzero((term[:, 1 : 1 + SPELLED_ALIKE] >= 0) & (rows >= 0)[:, None])
            cosine = paired_dots(space.vectors, rows[item], self.meanings, term[item, 1 + column].astype(int))
            likeness[item, 1 + column] *= np.where(cosine == 0, 1, np.clip(cosine / _FULL_AGREEMENT, 0.1, 1))
        return Reading(term, np.where(term < 0, 0, likeness), weight)

    def _spelled_alike(self, stems: list[str]) -> tuple[np.ndarray, np.ndarray]:
        owner, trigram, weight = _trigrams(stems)
        offsets = offsets_of(np.bincount(owner, minlength=len(stems)))
        key = positions(self.trigram_keys, trigram)[:, None]
        term, likeness = self.trigrams.search(offsets, key, weight[:, None], [_TRIGRAM_REACH], SPELLED_ALIKE)
        return np.where(likeness < MIN_SPELLING, -1, term), np.minimum(likeness, 1)


def _substitutes(
    names: Phrases, concept: np.ndarray, term: np.ndarray, concepts_with: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Words that stand for each other in a concept's names, as in "skin tumor" and "skin neoplasm".

    The likeness grows with the share of a term's concepts in which that happens.
    """
    size = len(concepts_with)
    code = np.random.default_rng(0).integers(1 << 40, size=size)  # so that a sum tells a bag of terms
    rest = names.total(code[term]).astype(np.int64)[names.phrase] - code[term]
    slots = np.unique(np.column_stack([concept[names.phrase], rest, term]), axis=0)
    slot = np.cumsum(run_starts(slots[:, 0]) | run_starts(slots[:, 1])) - 1
    sizes = np.bincount(slot)
    one, other = members(offsets_of(sizes), np.where(sizes[slot] > _MAX_RIVALS, -1, slot))
    pair = slots[one, 2] * size + slots[other, 2]
    witnessed = np.unique((slots[one, 0] * size**2 + pair)[one != other])
    pairs, count = np.unique(witnessed % size**2, return_counts=True)
    word, substitute = np.divmod(pairs, size)
    occasions = np.sqrt(concepts_with[word] * concepts_with[substitute]) + _SUBSTITUTION_PRIOR
    likeness = np.cbrt(count / occasions)

    order = np.lexsort((-likeness, word))
    rank = np.arange(len(order)) - np.searchsorted(word, word)
    kept, rank = order[rank < SUBSTITUTES], rank[rank < SUBSTITUTES]
    found, strength = (
        np.full((size + 1, SUBSTITUTES), -1, np.int32),
        np.zeros((size + 1, SUBSTITUTES), np.float32),
    )
    found[word[kept], rank], strength[word[kept], rank] = substitute[kept], likeness[kept]
    return found, strength


def _trigrams(stems: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each stem as a vector of length one, as (stem, trigram, weight). Short stems and numbers have none.

    Only the start is padded, since "caecal" and "caecum" differ at the end.
    """
    spelled = [
        f"  {stem}" if _MIN_SPELLED <= len(stem) <= _MAX_SPELLED and stem[0] != "#" else "  "
        for stem in stems
    ]
    chars, offsets = spell(spelled)
    owner, at = ranges(offsets[:-1], offsets[1:] - 2)
    wide = chars.astype(np.int64)
    return (
        owner,
        (wide[at] << 42) + (wide[at + 1] << 21) + wide[at + 2],
        (np.diff(offsets)[owner] - 2) ** -0.5,
    )
