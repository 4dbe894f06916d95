"""The distinct words of a batch. Work done once per word is some twenty times cheaper than once per token."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from normspark.arrays import offsets_of, positions
from normspark.groups import HASH_BASE
from normspark.kernel import kernel
from normspark.text.forms import JOINERS, Form, compact, fold, singular, stems
from normspark.text.tokens import code_points


class Words:
    """Arrays here have one item per word; index them with `batch.word` to get one per token."""

    def __init__(self, text: list[str], kind: np.ndarray, initial: np.ndarray) -> None:
        self.text = text
        self.kind = kind  # the `tokens` kinds of its characters, or-ed together
        self.initial = initial  # the first code point
        self._pieces: dict[Form, tuple[np.ndarray, np.ndarray]] = {}

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def folded(self) -> list[str]:
        return list(map(fold, self.text))

    @cached_property
    def singular(self) -> list[str]:
        return list(map(singular, self.folded))

    @cached_property
    def spelled(self) -> tuple[np.ndarray, np.ndarray]:
        """The folded words, as `spell` gives them."""
        return spell(self.folded)

    @cached_property
    def key(self) -> np.ndarray:
        """The `string_keys` of the folded words."""
        chars, offsets = self.spelled
        return hash_slices(chars, offsets[:-1], offsets[1:])[0]

    @cached_property
    def length(self) -> np.ndarray:
        return _lengths(self.text)

    @cached_property
    def capitalised(self) -> np.ndarray:
        distinct, initial = np.unique(self.initial, return_inverse=True)
        return np.array([chr(code).isupper() for code in distinct.tolist()], bool)[initial]

    def among(self, folded_words: Iterable[str]) -> np.ndarray:
        """A mask of the words whose folded form is in a set. A string stands for its characters."""
        return positions(_sorted_keys(frozenset(folded_words)), self.key) >= 0

    def pieces(self, form: Form) -> tuple[np.ndarray, np.ndarray]:
        """Each word's (hash, shift) under a form: appending it turns a key into `key * shift + hash`."""
        if form not in self._pieces:
            chars, offsets = self.spelled if form == "folded" else spell(self._written(form))
            hashes, shifts = hash_slices(chars, offsets[:-1], offsets[1:])
            if form != "compact":  # a space keeps the words apart
                hashes, shifts = hashes * HASH_BASE + np.uint64(ord(" ")), shifts * HASH_BASE
            joiners = self.among(JOINERS)
            hashes[joiners], shifts[joiners] = 0, 1
            self._pieces[form] = hashes, shifts
        return self._pieces[form]

    def _written(self, form: Form) -> list[str]:
        match form:
            case "singular":
                return self.singular
            case "stemmed":
                return stems(self.folded)
            case "compact":
                return compact(self.folded)
        return self.text


def spell(strings: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Strings as a ragged array for kernels: (code points, offsets)."""
    return code_points("".join(strings)), offsets_of(_lengths(strings))


def string_keys(strings: list[str]) -> np.ndarray:
    """A 64-bit hash of each string, the same in every process."""
    chars, offsets = spell(strings)
    return hash_slices(chars, offsets[:-1], offsets[1:])[0]


@lru_cache(maxsize=256)
def _sorted_keys(strings: frozenset[str]) -> np.ndarray:
    return np.sort(string_keys(list(strings)))


def _lengths(strings: list[str]) -> np.ndarray:
    return np.fromiter(map(len, strings), np.int64, len(strings))


@kernel
def hash_slices(chars: np.ndarray, start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Polynomial hashes, because the hash of a phrase then follows from those of its words."""
    hashes, shifts = np.empty(len(start), np.uint64), np.empty(len(start), np.uint64)
    for string in range(len(hashes)):
        hashed, shift = np.uint64(0), np.uint64(1)
        for at in range(start[string], end[string]):
            hashed = hashed * HASH_BASE + np.uint64(chars[at])
            shift *= HASH_BASE
        hashes[string], shifts[string] = hashed, shift
    return hashes, shifts
