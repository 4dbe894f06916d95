"""Names as their content words, with the head word marked."""

import re

import numpy as np

from normspark.arrays import offsets_of
from normspark.groups import best_in_group
from normspark.text.batch import Batch
from normspark.text.forms import compact, singular, stems
from normspark.text.preprocess import STOP_WORDS
from normspark.text.tokens import LETTER, UPPER

MAX_WORDS = 24  # of a name; the rest are ignored, so that no name is slow to compare

# After one of these, the words only qualify the head: "blood | of patients", "Epilepsy | , Photogenic".
_OPENS_TAIL = (
    "( [ , ; : after against aged among at between by containing during for from in into less of older on "
    "over receiving that through to under undergoing when where which who whose with within without younger"
)
# Heads that say nothing by themselves: a "soil sample" is soil.
_LIGHT = (
    "case class form group isolate kind level line material model population sample species specimen "
    "subtype thereof type variant variety"
)
OPENS_TAIL, _LIGHT_HEADS = frozenset(_OPENS_TAIL.split()), frozenset(_LIGHT.split())
_GRAMMATICAL = STOP_WORDS - {"without"}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_NUMBERS = {word: str(number) for number, word in enumerate(_ORDINALS.split(), start=1)}
_BRITISH = re.compile(r"[aou](?:(?<=[ao])(?=e[a-z]{2})|(?<=[a-z]{2}ou)(?=r))")  # faecal, oedema, tumour
_LATIN_ENDING = re.compile(r"(?<=[a-z]{5})(?:u[sm]|[ai])\b")  # nucleus and nuclei, metastasis and metastases


class Phrases:
    """Phrase `p`, a document of the batch, has the items from `offsets[p]` up to `offsets[p + 1]`."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        words = batch.words
        singulars = list(map(singular, compact(list(map(_NUMBERS.get, words.folded, words.folded)))))
        stemmed = stems(_BRITISH.sub("", " ".join(singulars)).split(" "))
        self.stems = _LATIN_ENDING.sub("", " ".join(stemmed)).split(" ")[: len(words)]  # one per word

        # In capitals, a grammatical word is a symbol: "hemophilia A", "AT".
        symbolic = (words.kind == UPPER) & (words.length < 3)
        content = np.fromiter(map(bool, singulars), bool, len(words)) & (
            symbolic | ~words.among(_GRAMMATICAL)
        )
        token = np.flatnonzero(content[batch.word])
        place = np.arange(len(token)) - np.searchsorted(token, batch.doc_first)[batch.doc[token]]
        self.token = token[place < MAX_WORDS]
        self.word, self.phrase = batch.word[self.token], batch.doc[self.token]
        self.offsets = offsets_of(np.bincount(self.phrase, minlength=len(batch)))

        breaks = np.cumsum((words.among(OPENS_TAIL) & ~symbolic)[batch.word] & self._starts_word())[
            self.token
        ]
        self.clause = (
            breaks - breaks[self.offsets[self.phrase]]
        )  # 0 for the core, then one more at each break
        light = np.fromiter(map(_LIGHT_HEADS.__contains__, singulars), bool, len(words))
        participle = np.fromiter(
            (len(word) > 5 and word.endswith("ed") for word in words.folded), bool, len(words)
        )
        self.is_head = self._heads(
            ((words.kind & LETTER > 0) & (words.length > 2) & ~light & ~participle)[self.word]
        )
        head_clause = np.zeros(len(batch), np.int64)
        head_clause[self.phrase[self.is_head]] = self.clause[self.is_head]
        self.in_core = self.clause <= head_clause[self.phrase]

    def __len__(self) -> int:
        return len(self.batch)

    def total(self, values: np.ndarray) -> np.ndarray:
        """The sum over each phrase of a value per item."""
        return np.bincount(self.phrase, values, len(self))

    def _starts_word(self) -> np.ndarray:
        """False for the "associated" of "hospital-associated", which does not end the core."""
        batch = self.batch
        return batch.spaced | (batch.words.kind & LETTER == 0)[batch.word]

    def _heads(self, informative: np.ndarray) -> np.ndarray:
        """The last informative word of the earliest clause that has one."""
        place = np.arange(len(self.token)) - self.offsets[self.phrase]
        merit = (informative * MAX_WORDS - np.minimum(self.clause, MAX_WORDS - 1)) * MAX_WORDS + place
        is_head = np.zeros(len(self.token), bool)
        is_head[best_in_group(self.phrase, merit)] = True
        return is_head
