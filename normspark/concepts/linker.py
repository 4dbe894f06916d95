"""The default linker: rank each name's candidates, weigh them in each document, and choose."""

from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, offsets_of
from normspark.concepts.context import LabelWords
from normspark.concepts.evidence import Evidence, leaders
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.mentions import Mentions
from normspark.concepts.names import Choices
from normspark.concepts.phrases import Phrases
from normspark.concepts.ranker import Ranker

MIN_CHANCE = 0.02  # a candidate less likely than this is never chosen
MIN_SECOND_CHANCE = 0.2
SUPPORT_WEIGHT = 3.0  # the log odds that a label gains by standing wholly in the document


@dataclass(frozen=True, eq=False)
class Linker:
    evidence: Evidence
    ranker: Ranker
    labels: LabelWords

    def choose(self, mentions: Mentions) -> Choices:
        candidates = self.evidence.candidates(Phrases(mentions.names))
        chances = self.ranker.chances(candidates.phrase, candidates.features)
        likely = np.flatnonzero(chances >= MIN_CHANCE)
        mention, at = mentions.expand(candidates.phrase[likely])
        row = likely[at]
        concept, chance = candidates.concept[row], chances[row]

        # Concepts named with the mention's head word divide their joint chance anew.
        rivals = np.flatnonzero(candidates.shares_head[row])
        rivals = rivals[np.bincount(mention[rivals])[mention[rivals]] > 1]
        owner = mention[rivals]
        support = self.labels.support(mentions.batch, mentions.doc[owner], concept[rivals])
        weighed = chance[rivals] * np.exp(SUPPORT_WEIGHT * support)
        chance[rivals] = (
            weighed * np.bincount(owner, chance[rivals])[owner] / np.bincount(owner, weighed)[owner]
        )

        chosen = decide(self.evidence.hierarchy, mention, concept, chance)
        return Choices(mention[chosen], concept[chosen], chance[chosen], candidates.method[row[chosen]])


def decide(hierarchy: Hierarchy, mention: np.ndarray, concept: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """The rows to answer with: the best in chance plus expected similarity, and a second if it adds to that."""
    answer, truth = members(offsets_of(np.bincount(mention)), mention)
    likeness = hierarchy.wang(concept[answer], concept[truth])
    expected = np.bincount(answer, chance[truth] * likeness, len(mention))
    first = leaders(mention, (expected + chance).round(9))

    # Against one true concept, a pair of answers scores (both likenesses + the better one) / 3.
    first_likeness = hierarchy.wang(concept[first], concept)[truth]
    paired = (likeness + first_likeness + np.maximum(likeness, first_likeness)) / 3
    gain = (np.bincount(answer, chance[truth] * paired, len(mention)) - expected[first]).round(9)
    gain[chance < MIN_SECOND_CHANCE] = 0
    row = np.arange(len(mention))
    rows = np.flatnonzero((row == first) | ((row == leaders(mention, gain)) & (gain > 0)))
    return rows[np.lexsort((-chance[rows], mention[rows]))]
