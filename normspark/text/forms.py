"""Word forms: the ways in which two spellings can count as one name.

A form maps each word to its piece of a name's key. A piece ends in a space where words must stay apart,
and is empty where the word does not count.
"""

import unicodedata
from collections.abc import Callable
from typing import Literal

import Stemmer

Form = Literal["exact", "folded", "singular", "stemmed", "compact"]

_JOINERS = dict.fromkeys("-‐‑‒–—−_.'’′", "")
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau "
    "upsilon phi chi psi omega"
)
_SPELLED_OUT = dict(enumerate(_GREEK_NAMES.split(), start=ord("α")))
ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}
_IRREGULAR_PLURALS = {"mice": "mouse", "lice": "louse", "geese": "goose", "feet": "foot", "teeth": "tooth"}
_IRREGULAR_PLURALS |= {"calves": "calf", "leaves": "leaf", "wolves": "wolf", "species": "species"}


def fold(word: str) -> str:
    """Lower case, without accents, and with Greek letters spelled out."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", word).casefold().translate(_SPELLED_OUT)
    return "".join(c for c in decomposed if not unicodedata.combining(c) and not c.isspace()) or word


def singular(word: str) -> str:
    """A folded word without its English plural ending. Latin singulars in -us and -is stay whole."""
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if len(word) < 4 or word[-1] != "s" or word[-2] in "siu":
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "oes", "viruses")) else word[:-1]


def stems(words: list[str]) -> list[str]:
    """Snowball stems of folded words."""
    return Stemmer.Stemmer("english", 0).stemWords(words)


def _apart(words: list[str]) -> list[str]:
    return [_JOINERS.get(word, word + " ") for word in words]


def _compact(word: str) -> str:
    word = ROMAN.get(word, word)
    if word.isdigit():
        return "#" + word  # so that 1-2 is not 12
    return word if word.isalpha() or word == "+" else ""


# Each takes the words as written and folded. All skip hyphens and full stops.
FORMS: dict[Form, Callable[[list[str], list[str]], list[str]]] = {
    "exact": lambda written, _: _apart(written),
    "folded": lambda _, folded: _apart(folded),
    "singular": lambda _, folded: _apart(list(map(singular, folded))),
    "stemmed": lambda _, folded: _apart(stems(folded)),
    # For symbols, words run together: "NF-κB" is "NFkappaB", and "Factor VIII" is "factor 8".
    "compact": lambda _, folded: list(map(_compact, folded)),
}
