"""The other ways of writing a mention that are worth looking up."""

import re
from collections.abc import Iterator
from enum import IntEnum

from normspark.genes.keys import parts, telling

MAX_WORDS = 12

# A species (hTERT, AtPIN1, dMyc), a modification (p-Akt, sFas) or an origin (c-Met, rhIL-2).
_PREFIX = re.compile(
    r"(?:(?i:phospho|anti|pro|pre|prepro|cleaved|hsa|mmu|rno|dme|cel|ath)[- ]?|[pPchmr]-"
    r"|(?:rh|rm|hu|si|sh|[hmrdxzypsc]|At|Dm|Ce|Sc|Hs|Mm|X)(?=[A-Z]))(?=[A-Za-z].)"
)
# A yeast protein (Cdc42p), a plural (MMPs), the arm of a microRNA (miR-21-5p) or a genotype (Apoe-/-).
_SUFFIX = re.compile(r"(?:(?<=\d)p|(?<=[A-Z\d])s|-[35]p|\(?[-+]/[-+]\)?)$")
_BRACKETS = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]?(.*)")


class Route(IntEnum):
    """How a mention reaches a name in the lexicon, from the surest way to the least."""

    EXACT = 0
    REORDERED = 1
    COMPOSITE = 2
    AFFIX = 3
    LEARNED = 4
    FIRST_MEMBER = 5
    PARTIAL = 6  # the name has a word more than the mention
    SHORTENED = 7  # or the mention more than the name
    APPROXIMATE = 8
    NONE = 9


def rewritings(mention: str) -> Iterator[str]:
    """The mention less an affix, and with either side of its brackets: "interleukin (IL)-6" gives IL-6."""
    bare = mention[prefix.end() :] if (prefix := _PREFIX.match(mention)) else mention
    shorter = [bare, _SUFFIX.sub("", mention), _SUFFIX.sub("", bare)]
    if brackets := _BRACKETS.fullmatch(mention):
        shorter += [brackets[1] + brackets[3], brackets[2] + brackets[3]]
    return (text for text in dict.fromkeys(shorter) if text != mention)


def guesses(mention: str) -> Iterator[tuple[Route, list[str]]]:
    """For an unknown name: its first member ("IL-17" for IL-17A), and the name less some words."""
    whole = telling(parts(mention))
    yield Route.FIRST_MEMBER, [*whole, "1"]
    yield Route.FIRST_MEMBER, [*whole, "a"]
    if len(whole) > 2 and (len(whole[-1]) == 1 or whole[-1].isdigit()):
        yield Route.SHORTENED, whole[:-1]
    words = [word for word in map(parts, re.split(r"[ /]|-(?=[A-Za-z]{3})", mention)) if telling(word)]
    if 1 < len(words) <= MAX_WORDS:
        shorter = [words[:at] + words[at + 1 :] for at in range(len(words))]
        shorter += [words[at:] for at in range(2, len(words))] + [words[:1]] * (len(words) > 2)
        for kept in shorter:
            yield Route.SHORTENED, [part for word in kept for part in word]
