"""Word forms: the ways in which two spellings can count as one name."""

import unicodedata
from typing import Literal

import Stemmer

Form = Literal["exact", "folded", "singular", "stemmed", "compact"]

JOINERS = frozenset("-‐‑‒–—−_.'’′")  # which every form skips
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau "
    "upsilon phi chi psi omega"
)
_SPELLED_OUT = dict(enumerate(_GREEK_NAMES.split(), start=ord("α")))
_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii"
# X is left alone: in names it is more often a letter.
ROMAN = {numeral: str(number) for number, numeral in enumerate(_NUMERALS.split(), 1) if numeral != "x"}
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


def is_symbol(name: str) -> bool:
    """Whether letter case is part of the name, as in "CO", "Co" and "WAS"."""
    return len(name) <= 8 and " " not in name and (sum(map(str.isupper, name)) > 1 or len(name) < 3)


def stems(words: list[str]) -> list[str]:
    """Snowball stems of folded words."""
    return Stemmer.Stemmer("english", 0).stemWords(words)


def compact(words: list[str]) -> list[str]:
    """Folded words as they run together in a symbol: "NF-κB" is "NFkappaB", "Factor VIII" is "factor 8"."""
    # The # keeps 1-2 from being 12.
    return [
        word if word.isalpha() or word == "+" else "#" + word if word.isdigit() else ""
        for word in map(ROMAN.get, words, words)
    ]
