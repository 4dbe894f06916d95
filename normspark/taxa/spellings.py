"""The ways in which papers write a name that the taxdump lists once."""

import re
from collections.abc import Iterator

from normspark.taxa.evidence import Evidence

# For microbes: a Latin ending, the English nouns made from it, and the adjective.
_VERNACULAR = [
    ("coccus", ["cocci"], "coccal"),
    ("bacterium", ["bacteria"], "bacterial"),
    ("bacteria", ["bacterium"], "bacterial"),
    ("bacillus", ["bacilli"], ""),
    ("bacter", ["bacters"], ""),
    ("monas", ["monad", "monads"], "monal"),
    ("myces", ["mycete", "mycetes"], ""),
    ("mycetes", ["mycete"], ""),
    ("plasma", ["plasmas"], "plasmal"),
    ("spira", ["spires"], "spiral"),
    ("vibrio", ["vibrios"], ""),
    ("ella", ["ellae", "ellas"], ""),
    ("ium", ["ia"], "ial"),
    ("ia", ["iae"], "ial"),
    ("illus", ["illi"], ""),
    ("virus", ["viruses"], "viral"),
    ("viridae", ["virus", "viruses"], ""),
]
_IRREGULAR = {"mouse": "mice", "louse": "lice", "goose": "geese", "wolf": "wolves", "tomato": "tomatoes"}
_IRREGULAR |= {"potato": "potatoes", "mosquito": "mosquitoes"}
_NUMBERED = re.compile(r"(.*virus)(?: type)? (\d+)")


def vernacular(uninomial: str) -> Iterator[tuple[str, Evidence]]:
    """For "Streptococcus": "streptococci" and "streptococcal"."""
    word = uninomial.lower()
    for ending, nouns, adjective in _VERNACULAR:
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            yield from ((stem + noun, Evidence.COMMON_NAME) for noun in nouns)
            if adjective:
                yield stem + adjective, Evidence.ADJECTIVE
            return


def with_plural(name: str) -> list[str]:
    last = name.rpartition(" ")[2]
    if last in _IRREGULAR:
        return [name, name.removesuffix(last) + _IRREGULAR[last]]
    if re.search("[^aeiou]y$", name):
        return [name, name[:-1] + "ies"]
    if name.endswith(("ss", "us", "x", "ch", "sh")):
        return [name, name + "es"]
    return [name] if name.endswith("s") or not name[-1].islower() else [name, name + "s"]


def virus_spellings(name: str) -> list[str]:
    """With and without "type" before a number; otherwise with the plural."""
    if numbered := _NUMBERED.fullmatch(name):
        return [numbered.expand(r"\1 \2"), numbered.expand(r"\1 type \2")]
    return with_plural(name) if name.endswith("virus") else [name]
