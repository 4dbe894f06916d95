"""The distinct words of a batch. Work done once per word is some twenty times cheaper than once per token."""

from collections.abc import Container
from functools import cached_property

import numpy as np

from normspark.arrays import offsets_of
from normspark.kernel import kernel
from normspark.text.forms import FORMS, Form, fold
from normspark.text.tokens import HASH_BASE, code_points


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
    def key(self) -> np.ndarray:
        """The `string_keys` of the folded words."""
        return string_keys(self.folded)

    @cached_property
    def length(self) -> np.ndarray:
        return _lengths(self.text)

    @cached_property
    def capitalised(self) -> np.ndarray:
        return np.fromiter((word[0].isupper() for word in self.text), bool, len(self))

    def among(self, folded_words: Container[str]) -> np.ndarray:
        """A mask of the words whose folded form is in a set."""
        return np.fromiter(map(folded_words.__contains__, self.folded), bool, len(self))

    def pieces(self, form: Form) -> tuple[np.ndarray, np.ndarray]:
        """Each word's (hash, shift) under a form: appending it turns a key into `key * shift + hash`."""
        if form not in self._pieces:
            self._pieces[form] = _hash_strings(*spell(FORMS[form](self.text, self.folded)))
        return self._pieces[form]


def spell(strings: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Strings as a ragged array for kernels: (code points, offsets)."""
    return code_points("".join(strings)), offsets_of(_lengths(strings))


def string_keys(strings: list[str]) -> np.ndarray:
    """A 64-bit hash of each string, the same in every process."""
    return _hash_strings(*spell(strings))[0]


def _lengths(strings: list[str]) -> np.ndarray:
    return np.fromiter(map(len, strings), np.int64, len(strings))


@kernel
def _hash_strings(chars: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Polynomial hashes, because the hash of a phrase then follows from those of its words."""
    hashes, shifts = np.empty(len(offsets) - 1, np.uint64), np.empty(len(offsets) - 1, np.uint64)
    for string in range(len(hashes)):
        hashed, shift = np.uint64(0), np.uint64(1)
        for at in range(offsets[string], offsets[string + 1]):
            hashed = hashed * HASH_BASE + np.uint64(chars[at])
            shift *= HASH_BASE
        hashes[string], shifts[string] = hashed, shift
    return hashes, shifts
