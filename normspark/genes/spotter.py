"""Finding mentions: the tagger and the lexicon propose spans, and a forest judges them in their document."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.genes.lexicon import Kind
from normspark.genes.proposals import SLACK, UNTAGGED, Scan, describe, propose
from normspark.genes.tally import Features, Tally, matrix
from normspark.learning.forest import Forest
from normspark.learning.tagger import Tagged, Tagger
from normspark.text.batch import Batch
from normspark.text.spans import Spans
from normspark.text.tokens import LOWER

LEAST_CHANCE = 0.1  # below this a span is not worth looking up
KNOWN_BONUS = 0.4
_NEVER_A_GENE = 0.05  # the smoothed share after five definitions as something else
_COMMON_WORD = 5  # the frequency class of six uses in a million words


class Spotted(NamedTuple):
    spans: Spans
    chance: np.ndarray  # that the span names a gene or a family
    family: np.ndarray  # that, if it does, it names a family

    def take(self, rows: np.ndarray) -> "Spotted":
        return Spotted(self.spans[rows], self.chance[rows], self.family[rows])

    def best(self, features: Features, known_bonus: float = KNOWN_BONUS) -> "Spotted":
        """The likeliest spans that do not overlap, in text order. A whole known name is favoured."""
        priority = self.chance + known_bonus * (
            (features["fame"] > 0) & (features["longer_name_around"] <= 0)
        )
        likely = np.flatnonzero((self.chance >= LEAST_CHANCE) & ~_is_lookalike(features))
        return self.take(likely[self.spans[likely].without_overlaps(priority[likely])])


@dataclass(frozen=True, eq=False)
class Spotter:
    tagger: Tagger
    marked: Tally  # by name, the annotated documents where it is: proposed, a gene, a family
    definitions: Tally  # by short form, the plain documents that define it: at all, as a gene
    is_name: Forest
    is_family: Forest

    def find(self, scan: Scan, known_bonus: float = KNOWN_BONUS) -> Spotted:
        """The bonus for known names helps linking, at some cost to the exact edges of spans."""
        proposed = propose(scan, self.tagger.tag(scan.batch, scan.cues, SLACK))
        features = self._describe(scan, proposed)
        rows = matrix(features)
        chance = self.is_name.probability(rows)
        family, open_to_doubt = np.zeros(len(chance)), (chance >= LEAST_CHANCE) & ~features["bacterial"]
        family[open_to_doubt] = self.is_family.probability(rows[open_to_doubt])
        return Spotted(proposed.spans, chance, family).best(features, known_bonus)

    def accept(self, scan: Scan, spans: Spans) -> Spotted:
        """Take spans that someone else has marked for names."""
        given = Tagged(spans, np.full(len(spans), SLACK))
        features = self._describe(scan, given)
        family = self.is_family.probability(matrix(features)) * ~features["bacterial"]
        return Spotted(spans, np.ones(len(spans)), family)

    def _describe(self, scan: Scan, proposed: Tagged) -> Features:
        features = describe(scan, proposed, self.tagger.extractor.classes)
        marks = self.marked[scan.batch.keys(proposed.spans, "compact")]
        return features | experience(scan.batch, proposed.spans, marks, self.definitions)


def _is_lookalike(features: Features) -> np.ndarray:
    """Spans that equal a gene's name only if case is ignored, and mean something else: eGFR, "hub" genes."""
    defined_otherwise = (features["long_form_match"] == 0) & (features["long_form_margin"] == UNTAGGED)
    known_otherwise = (features["long_form_match"] < 0) & (features["defined_as_gene"] < _NEVER_A_GENE)
    is_word = (features["last_kind"] == LOWER) & (features["last_frequency"] >= _COMMON_WORD)
    lookalike = (features["tokens"] == 1) & (features["kind"] < Kind.NONE) & ~features["spelled"]
    return lookalike & (defined_otherwise | known_otherwise | is_word) & ~features["bacterial"]


def experience(batch: Batch, spans: Spans, marks: np.ndarray, definitions: Tally) -> Features:
    """What other documents say of each name. The shares are smoothed towards one half."""
    proposed, gene, family = marks
    defined, as_gene = definitions[batch.keys(spans, "exact")]
    return {
        "seen": proposed,
        "name_share": (gene + family + 0.25) / (proposed + 0.5),
        "family_share": (family + 0.25) / (gene + family + 0.5),
        "defined": defined,
        "defined_as_gene": (as_gene + 0.25) / (defined + 0.5),
    }
