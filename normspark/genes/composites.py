"""Mentions that name several genes at once, such as "Smad1/5/8", "ERK1 and 2" and "Notch1-4"."""

import re
from itertools import takewhile

from normspark.genes.keys import parts

MAX_MEMBERS = 12

_SEPARATOR = re.compile(r"/|,|&|\band\b|\bor\b")
_NUMBER_RANGE = re.compile(r"(?<![\d.])(\d\d?)(?:[-–]| (?:to|through) [A-Za-z]*-?)(\d\d?)\b")
_LAST_LETTER = re.compile(r"(?<=[a-z]{2})(?=[A-Z](?:/|,| and ))")
_ITEM = r"-?(?:[A-Z]?\d{1,3}[A-Za-z]?|[IV]{2,3}|alpha|beta|gamma|delta|epsilon|[B-Zα-ω])\b(?![-.%]\w|%)"
_LIST = re.compile(rf"(?:(?:/|, ?|,? (?:and|or|&) |(?<=\d)-(?=\d)){_ITEM}){{1,{MAX_MEMBERS}}}")


def list_end(text: str, start: int, limit: int) -> int:
    """Where the further items that follow a name end; `start`, the end of the name, if there are none."""
    found = _LIST.match(text, start, limit)
    return found.end() if found else start


def expand(mention: str) -> list[list[str]]:
    """The parts of each member's name; nothing if the mention is no composite."""
    listed = _NUMBER_RANGE.sub(_enumerated, mention)
    if not _SEPARATOR.search(listed):
        return []
    pieces = [piece for piece in map(parts, _SEPARATOR.split(_LAST_LETTER.sub(" ", listed))) if piece]
    if not 2 <= len(pieces) <= MAX_MEMBERS:
        return []
    first, *others = pieces
    # In "type I and III collagen", what follows the last item belongs to every member.
    last = others[-1]
    size = 1 + len(list(takewhile(_is_item, last[1:])))
    tail = last[size:] if _stem(first, last) is not None else []
    others[-1] = last[: len(last) - len(tail)]
    return [first + tail, *((_stem(first, piece) or []) + piece + tail for piece in others)]


def _enumerated(bounds: re.Match[str]) -> str:
    low, high = int(bounds[1]), int(bounds[2])
    return "/".join(map(str, range(low, high + 1))) if low < high < low + MAX_MEMBERS else bounds[0]


def _is_item(part: str) -> bool:
    return len(part) == 1 or part.isdigit()


def _stem(first: list[str], piece: list[str]) -> list[str] | None:
    """What a later piece borrows from the first, or None if it is a name of its own, as in "PI3K/Akt"."""
    opener = piece[0]
    for at in reversed(range(len(first))):
        alike = _is_item(opener) and _is_item(first[at]) and opener.isdigit() == first[at].isdigit()
        if alike or opener == first[at]:
            return first[:at]
    return None
