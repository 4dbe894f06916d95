"""Gene names as keys: folded for case, punctuation, Greek letters and Roman numerals. Digits stay."""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, run_starts
from normspark.text.forms import ROMAN, fold

KEY_WIDTH = 24
KEY = np.dtype(f"S{KEY_WIDTH}")

# Greek letters become their initials, since papers write TGF-β, TGF-beta and TGFb for the same gene.
_GREEK = re.compile("alpha|beta|gamma|delta|epsilon|zeta|theta|kappa|lambda|sigma")
_JOINED_NUMERAL = re.compile(r"(?<=[A-HJ-UWYZa-z])(?=III?\b)")
_PART = re.compile(r"[a-z]+|[0-9]+")
_SAME_AS = ROMAN | {"mu": "m", "homologue": "homolog", "tumour": "tumor", "microrna": "mir", "mirna": "mir"}
_FILLER_WORDS = (
    "protein gene type subunit subtype isoform isozyme isoenzyme form chain polypeptide precursor homolog "
    "family member containing class of the for and mrna cdna product human mouse murine rat"
)
_FILLER = frozenset(_FILLER_WORDS.split())


def parts(name: str) -> list[str]:
    """The runs of letters and of digits: "TGFβ receptors type II" gives tgf, b, receptor, type, 2."""
    if "II" in name:
        name = _JOINED_NUMERAL.sub(" ", name)
    spelled = _GREEK.sub(_initial, name.lower() if name.isascii() else " ".join(map(fold, name.split())))
    return [
        _SAME_AS.get(part) or (part.removesuffix("s") if len(part) > 5 else part)
        for part in _PART.findall(spelled)
    ]


def _initial(greek: re.Match[str]) -> str:
    return f" {greek[0][0]} "


def compact_key(name: Sequence[str]) -> str:
    """The parts run together, except that a full stop keeps 1-2 from being 12."""
    key = ""
    for part in name:
        key += "." + part if part < "a" and "0" <= key[-1:] < "a" else part
    return _fitted(key)


def bag_key(name: Sequence[str]) -> str:
    """The telling parts in any order, so that "type 2 CRF receptor" meets "CRF receptor 2"."""
    # The numbers go last, which leaves most symbols as they are, and in their order: SLC12A6 is not SLC6A12.
    kept = telling(name)
    return compact_key(sorted(filter(str.isalpha, kept), reverse=True) + list(filter(str.isdigit, kept)))


def telling(name: Sequence[str]) -> list[str]:
    return [part for part in name if part not in _FILLER]


def _fitted(key: str) -> str:
    """A long key keeps its start, for approximate matching, and ends in a checksum of the whole."""
    return key if len(key) <= KEY_WIDTH else f"{key[: KEY_WIDTH - 8]}{zlib.crc32(key.encode()):08x}"


def spelling(name: str) -> int:
    """A checksum that keeps case, which is what tells human TP53 from rat Tp53."""
    return zlib.crc32(name.replace("-", "").replace(" ", "").encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class KeyIndex:
    """From a key to the rows of a table. Keys are sorted, so those that start alike stand together."""

    keys: np.ndarray
    offsets: np.ndarray
    rows: np.ndarray

    @classmethod
    def build(cls, keys: np.ndarray, rows: np.ndarray, limit: int) -> KeyIndex:
        """Each key keeps the first `limit` of its rows; an empty key keeps none."""
        order = np.argsort(keys, kind="stable")[np.count_nonzero(keys == b"") :]
        opens = run_starts(keys[order])
        rank = np.arange(len(order)) - np.flatnonzero(opens)[np.cumsum(opens) - 1]
        order, opens = order[rank < limit], np.flatnonzero(opens[rank < limit])
        return cls(
            keys[order[opens]], np.append(opens, len(order)).astype(np.int32), rows[order].astype(np.int32)
        )

    def find(self, keys: Sequence[str] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every row of every key, as (position in `keys`, row)."""
        keys = np.asarray(keys, KEY)
        at = np.searchsorted(self.keys, keys)  # NumPy compares bytes faster than a kernel does
        inside = np.flatnonzero(at < len(self.keys))
        known = inside[self.keys[at[inside]] == keys[inside]]
        owner, item = members(self.offsets, at[known])
        return known[owner], self.rows[item]

    def around(self, keys: Sequence[str], reach: int) -> list[list[bytes]]:
        """For each key, the keys up to `reach` places either side of where it would stand."""
        places = np.searchsorted(self.keys, np.asarray(keys, KEY)).tolist()
        return [self.keys[max(0, place - reach) : place + reach].tolist() for place in places]
