"""From tokens to the terms that have vectors: the same code for corpus, labels and mentions."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from normspark.text.batch import Batch
from normspark.text.forms import stems
from normspark.text.names import NameIndex
from normspark.text.tokens import DIGIT, SYMBOL

Normalisation = Literal["none", "lemma", "stem"]

NUMERAL, SPECIES = "<numeral>", "<species>"

# Grammatical words, as in the paper: determiners, prepositions, conjunctions and "to".
_DETERMINERS = "a all an another any both each either every neither some such that the these this those"
_PREPOSITIONS = (
    "about above across after against along among amongst around as at before behind below beneath beside "
    "between beyond by despite during except for from in inside into near of off on onto out outside over "
    "per since than through throughout to toward towards under unlike until upon versus via with "
    "within without"
)
_CONJUNCTIONS = "although and because but if nor or so though unless whereas whether while yet"
STOP_WORDS = frozenset(f"{_DETERMINERS} {_PREPOSITIONS} {_CONJUNCTIONS}".split())


@dataclass(frozen=True, eq=False)
class Preprocessor:
    """The options of the paper's section 4.2. Terms are always folded to lower case."""

    stop_words: bool = True  # drop grammatical words and punctuation
    normalisation: Normalisation = "none"
    mask_numerals: bool = False
    species: NameIndex | None = None  # the names to mask

    def terms(self, batch: Batch) -> tuple[list[str], np.ndarray]:
        """A list of terms, which may repeat, and each token's position in it; -1 for a dropped token."""
        words = batch.words
        terms = [*normalise(words.folded, self.normalisation), NUMERAL, SPECIES]
        term = np.arange(len(words), dtype=np.int32)
        if self.mask_numerals:
            term[words.kind == DIGIT] = len(terms) - 2
        if self.stop_words:
            term[(words.kind == SYMBOL) | words.among(STOP_WORDS)] = -1
        term = term[batch.word]
        if self.species is not None:
            spans = self.species.find(batch)[0]
            spans = spans[spans.without_overlaps()]
            term[spans.tokens()[1]] = -1
            term[spans.first] = len(terms) - 1
        return terms, term


def normalise(folded: list[str], normalisation: Normalisation) -> list[str]:
    if normalisation == "lemma":
        import simplemma  # its dictionary is slow to load, and few models need it

        return ["_".join(simplemma.lemmatize(word, "en").lower().split()) or word for word in folded]
    return stems(folded) if normalisation == "stem" else folded
