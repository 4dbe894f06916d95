"""Cutting a text at the edges of its mentions, which may nest, cross or have gaps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

Row = dict[str, Any]


def fragments_of(mention: Row) -> tuple[tuple[int, int], ...]:
    return tuple((part["start_offset"], part["end_offset"]) for part in mention["fragments"] or [mention])


def segments(text: str, mentions: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
    """Consecutive pieces of the text, each with the mentions that cover it, the shortest first."""
    opening, closing = defaultdict(set), defaultdict(set)
    for at, mention in enumerate(mentions):
        for start, end in fragments_of(mention):
            opening[start].add(at)
            closing[end].add(at)
    covering: set[int] = set()
    for start, end in pairwise(sorted({0, len(text), *opening, *closing})):
        covering = covering - closing[start] | opening[start]
        yield (
            text[start:end],
            sorted((mentions[at] for at in sorted(covering)), key=lambda row: len(row["text"])),
        )
