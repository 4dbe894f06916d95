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
_PHAGE = re.compile(r"\w+ phage (lambda|[A-Za-z]+-?[0-9]+)")
_NUMBERED = re.compile(r"(.*virus)(?: type| serotype)? (\d+)")


def vernacular(uninomial: str) -> Iterator[tuple[str, Evidence]]:
    """For "Streptococcus": "streptococci" and "streptococcal"."""
    word = uninomial.lower()
    for ending, nouns, adjective in _VERNACULAR:
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            yield from ((form, Evidence.VERNACULAR) for noun in nouns for form in cases(stem + noun))
            yield from ((form, Evidence.ADJECTIVE) for form in cases(stem + adjective) if adjective)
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


def cases(name: str) -> list[str]:
    """A single word is matched as written, so it needs its capital for the start of a sentence."""
    return [name, name.capitalize()] if name.isalpha() and name.islower() else [name]


def inflections(name: str) -> list[str]:
    return [form for number in with_plural(name) for form in cases(number)]


def virus_spellings(name: str) -> Iterator[tuple[str, float]]:
    """Spellings, each with a penalty to its prior. A human host, or that of a phage, goes without saying."""
    stems = {name: 0.0}
    if name.startswith("Human ") and name.count(" ") > 1:
        stems[name.removeprefix("Human ")] = 8.0
    for stem, penalty in stems.items():
        if numbered := _NUMBERED.fullmatch(stem):
            forms = [numbered.expand(rf"\1 {word}\2") for word in ("", "type ", "types ", "serotype ")]
        else:
            forms = with_plural(stem) if stem.endswith("virus") else [stem]
        yield from ((form, penalty) for form in forms)
    if phage := _PHAGE.fullmatch(name):
        forms = [
            phage.expand(each)
            for each in (r"phage \1", r"bacteriophage \1", r"\1 phage", r"\1 bacteriophage")
        ]
        yield from ((form, 2.0) for form in forms)
