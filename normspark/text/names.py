"""A gazetteer for millions of names, held in a few flat arrays so that it can be memory-mapped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, positions, run_starts
from normspark.groups import HASH_BASE
from normspark.kernel import kernel
from normspark.text.batch import Batch
from normspark.text.forms import Form
from normspark.text.spans import Spans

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
        """Every name in whole words within a sentence, overlapping ones too, in order, and its entry."""
        hashes, shifts = batch.words.pieces(self.form)
        spare_bits = np.uint64(65 - len(self.sieve).bit_length())
        # A match's first word is looked up once, not at each of its tokens.
        flags = np.where(hashes == 0, np.uint8(0), self.sieve[hashes * HASH_BASE >> spare_bits])
        alone, named = np.full(len(hashes), -1), np.flatnonzero(flags & _NAME)
        alone[named] = positions(self.keys, hashes[named])
        opening = (flags & _PREFIX) | (alone >= 0)
        arrays = batch.word, batch.sentence, batch.joined, hashes, shifts, opening, self.sieve
        first, stop, key = _scan(*arrays, spare_bits)
        entry, longer = alone[batch.word[first]], np.flatnonzero(stop - first > 1)
        entry[longer] = positions(self.keys, key[longer])
        found = np.flatnonzero(entry >= 0)
        found = found[np.argsort(first[found], kind="stable")]
        return Spans.of(first[found], stop[found]), entry[found]


@kernel
def _scan(
    word: np.ndarray,
    sentence: np.ndarray,
    joined: np.ndarray,
    hashes: np.ndarray,
    shifts: np.ndarray,
    opening: np.ndarray,
    sieve: np.ndarray,
    spare_bits: np.uint64,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first token, stop and key of what the sieve takes for names.

    All possible matches grow by one token together, and rows are kept by counting rather than by branching,
    so that the processor neither waits for the sieve nor guesses.
    """
    firsts, keys, growing = np.empty(len(word) + 1, np.uint32), np.zeros(len(word) + 1, np.uint64), 0
    for token in range(len(word)):
        firsts[growing] = token
        growing += (opening[np.uint32(word[token])] != 0) & ~joined[token]
    found, count = np.empty((2 * growing + 1, 3), np.uint64), 0
    for extra in range(MAX_NAME_TOKENS):
        if count + growing >= len(found):
            found = np.concatenate((found, found))
        kept = 0
        for row in range(growing):
            first = firsts[row]
            last = np.uint32(min(first + extra, len(word) - 1))
            this = np.uint32(word[last])
            key = keys[row] * shifts[this] + hashes[this]
            flags = sieve[key * HASH_BASE >> spare_bits] if extra else opening[this]
            flags = flags if hashes[this] else _PREFIX
            flags *= (last == first + extra) & (sentence[last] == sentence[first])
            found[count, 0], found[count, 1], found[count, 2] = first, last + 1, key
            count += (flags & _NAME != 0) & ~joined[last + 1]
            firsts[kept], keys[kept] = first, key
            kept += flags & _PREFIX != 0
        growing = kept
    return found[:count, 0].astype(np.int64), found[:count, 1].astype(np.int64), found[:count, 2]
