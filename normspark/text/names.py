"""A gazetteer for millions of names, held in a few flat arrays so that it can be memory-mapped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, positions, run_starts
from normspark.kernel import kernel
from normspark.text.batch import Batch
from normspark.text.forms import Form
from normspark.text.spans import Spans
from normspark.text.tokens import HASH_BASE

MAX_NAME_TOKENS = 40  # `find` looks no further, which keeps it linear in the length of the text
_NAME, _PREFIX = 1, 2
_BUILD_BATCH = 200_000


@dataclass(frozen=True, eq=False)
class NameIndex:
    """Names that are equal under `form` make one entry, which lists their positions in the list of names."""

    form: Form
    keys: np.ndarray  # sorted: one per entry
    offsets: np.ndarray  # entry e has rows[offsets[e]:offsets[e + 1]]
    rows: np.ndarray
    sieve: np.ndarray  # by hash, whether a key may be a name or the start of one: most tokens stop here

    @classmethod
    def build(cls, names: Sequence[str], form: Form) -> NameIndex:
        keys, prefixes = [np.empty(0, np.uint64)], [np.empty(0, np.uint64)]
        for at in range(0, len(names), _BUILD_BATCH):
            batch = Batch(names[at : at + _BUILD_BATCH])
            whole = batch.documents()
            keys.append(batch.keys(whole, form))
            name, last = Spans.of(
                whole.first, np.clip(whole.stop - 1, whole.first, whole.first + MAX_NAME_TOKENS)
            ).tokens()
            prefixes.append(np.unique(batch.keys(Spans.of(whole.first[name], last + 1), form)))
        key, prefix = np.concatenate(keys), np.concatenate(prefixes)
        rows = np.argsort(key, kind="stable")[np.count_nonzero(key == 0) :]
        opens = np.flatnonzero(run_starts(key[rows]))

        bits = max(10, (3 * max(len(opens), len(prefix))).bit_length())
        sieve = np.zeros(1 << bits, np.uint8)
        for flag, flagged in ((_NAME, key), (_PREFIX, prefix)):
            sieve[flagged * HASH_BASE >> np.uint64(64 - bits)] |= flag
        return cls(
            form, key[rows[opens]], np.append(opens, len(rows)).astype(np.int32), rows.astype(np.int32), sieve
        )

    def __len__(self) -> int:
        return len(self.keys)

    def lookup(self, batch: Batch, spans: Spans) -> np.ndarray:
        """The entry that each span spells, or -1."""
        return positions(self.keys, batch.keys(spans, self.form))

    def names_of(self, entries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The names of each entry, as (position in `entries`, position in the list of names). -1 has none."""
        owner, item = members(self.offsets, entries)
        return owner, self.rows[item]

    def first_name(self, entries: np.ndarray) -> np.ndarray:
        """The position of each entry's earliest name in the list of names, or -1 for -1."""
        found = np.full(len(entries), -1)
        found[entries >= 0] = self.rows[self.offsets[entries[entries >= 0]]]
        return found

    def find(self, batch: Batch) -> tuple[Spans, np.ndarray]:
        """Every occurrence of a name in whole words within a sentence, overlapping ones too, and its entry."""
        hashes, shifts = batch.words.pieces(self.form)
        bits = len(self.sieve).bit_length() - 1
        room = len(batch.word) // 2 + 16
        while True:
            first, stop, entry = (np.empty(room, np.int64) for _ in range(3))
            arrays = batch.sentence_first, batch.word, batch.joined, hashes, shifts, self.sieve, self.keys
            count = _scan(*arrays, bits, first, stop, entry)
            if count <= room:
                return Spans.of(first[:count], stop[:count]), entry[:count]
            room = count


@kernel
def _scan(
    sentence_first: np.ndarray,
    word: np.ndarray,
    joined: np.ndarray,
    hashes: np.ndarray,
    shifts: np.ndarray,
    sieve: np.ndarray,
    keys: np.ndarray,
    bits: int,
    firsts: np.ndarray,
    stops: np.ndarray,
    entries: np.ndarray,
) -> int:
    """Count the matches, and write as many as there is room for."""
    count, spare = 0, np.uint64(64 - bits)
    # Most matches end at their first word, which is looked up once here, not at each of its tokens.
    opening, alone = np.zeros(len(hashes), np.uint8), np.full(len(hashes), -1, np.int32)
    for at in range(len(hashes)):
        flags = sieve[hashes[at] * HASH_BASE >> spare] if hashes[at] else 0
        if flags & _NAME:
            alone[at] = _interpolation_search(keys, hashes[at])
        opening[at] = flags & _PREFIX | (alone[at] >= 0)
    for sentence in range(len(sentence_first) - 1):
        limit = sentence_first[sentence + 1]
        for first in range(sentence_first[sentence], limit):
            if not opening[word[first]] or joined[first]:
                continue
            key = np.uint64(0)
            for last in range(first, min(limit, first + MAX_NAME_TOKENS)):
                if not hashes[word[last]]:
                    continue
                key = key * shifts[word[last]] + hashes[word[last]]
                flags = opening[word[first]] if last == first else sieve[key * HASH_BASE >> spare]
                if flags & _NAME and not joined[last + 1]:
                    entry = alone[word[first]] if last == first else _interpolation_search(keys, key)
                    if entry >= 0 and count < len(firsts):
                        firsts[count], stops[count], entries[count] = first, last + 1, entry
                    count += entry >= 0
                if not flags & _PREFIX:
                    break
    return count


@kernel
def _interpolation_search(keys: np.ndarray, key: np.uint64) -> int:
    """Hashes are spread evenly, so a key's value says where it stands, in a few reads instead of twenty."""
    low, high = 0, len(keys) - 1
    while low < high and keys[low] <= key <= keys[high]:
        at = low + int((key - keys[low]) / (keys[high] - keys[low]) * (high - low))
        if keys[at] == key:
            return at
        low, high = (at + 1, high) if keys[at] < key else (low, at - 1)
    return low if low == high and keys[low] == key else -1
