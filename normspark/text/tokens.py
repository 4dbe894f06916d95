"""Tokens: runs of letters, runs of digits, and every other character by itself.

Cutting this finely makes "IL2", "IL-2" and "IL 2" the same tokens, and lets a mention end at a hyphen.
"""

import unicodedata

import numpy as np

from normspark.groups import HASH_BASE, number_distinct
from normspark.kernel import kernel

# Kinds of character. A word has the kinds of its characters, or-ed together.
SPACE, LOWER, UPPER, DIGIT, GREEK, SYMBOL = 0, 1, 2, 4, 8, 16
LETTER = LOWER | UPPER


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def kind_of(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] == "Z" or category in ("Cc", "Cf"):
        return SPACE
    if category[0] not in "LM":
        return DIGIT if category == "Nd" else SYMBOL
    if "GREEK" in unicodedata.name(character, "") or character == "\N{MICRO SIGN}":
        return GREEK
    return UPPER if category == "Lu" else LOWER


_ASCII_KINDS = [kind_of(chr(code)) for code in range(128)]


def tokenise(chars: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each token's start, end and word number; then each distinct word's first token and kind."""
    rare = np.unique(chars[chars > 127])
    kinds = np.zeros(rare.max(initial=127) + 1, np.uint8)
    kinds[:128] = _ASCII_KINDS
    kinds[rare] = [kind_of(chr(code)) for code in rare.tolist()]
    start, end, kind, key = _cut(chars, kinds)
    word, first_token = number_distinct(key)
    return start, end, word, first_token, kind[first_token]


@kernel
def _cut(chars: np.ndarray, kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    size = len(chars)
    start, end = np.empty(size, np.int32), np.empty(size, np.int32)
    kind, key = np.empty(size, np.uint8), np.empty(size, np.uint64)
    count = at = 0
    while at < size:
        seen = kinds[chars[at]]
        at += 1
        if seen == SPACE:
            continue
        start[count], hashed = at - 1, np.uint64(chars[at - 1])
        continues = LETTER if seen & LETTER else seen & DIGIT
        while at < size and kinds[chars[at]] & continues:
            seen |= kinds[chars[at]]
            hashed = hashed * HASH_BASE + np.uint64(chars[at])
            at += 1
        end[count], kind[count], key[count] = at, seen, hashed
        count += 1
    return start[:count], end[:count], kind[:count], key[:count]
