"""The default linker: rank each name's candidates, weigh them in each document, and choose."""

from dataclasses import dataclass

import numpy as np

from normspark.arrays import members, offsets_of, positions
from normspark.concepts.context import LabelWords
from normspark.concepts.evidence import Evidence, distinct_pairs
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.matching import WHOLE
from normspark.concepts.mentions import Mentions
from normspark.concepts.names import Choices, Method
from normspark.concepts.phrases import Phrases
from normspark.concepts.ranker import Ranker
from normspark.groups import Groups, pair_keys
from normspark.text.forms import is_symbol
from normspark.text.words import string_keys

MIN_CHANCE = 0.02  # a candidate less likely than this is never chosen
MIN_SECOND_CHANCE = 0.2
CONTENDING_SHARE = 0.5  # of the likeliest candidate's chance, which an answer needs
EXACTNESS = 0.3  # the worth of being exactly right, beyond the similarity of 1
SUPPORT_WEIGHT = 3.0  # the log odds that a label gains by standing wholly in the document
UNFOUNDED_SHARE = 0.65  # of its chance, which a concept with no such support passes to a plainer one


@dataclass(frozen=True, eq=False)
class Linker:
    evidence: Evidence
    ranker: Ranker
    labels: LabelWords
    verbatim: np.ndarray  # sorted: the `verbatim_keys` of every name and example

    def choose(self, mentions: Mentions) -> Choices:
        phrases = Phrases(mentions.names)
        phrase, concept, features, method = self.evidence.candidates(phrases)
        chance = self.ranker.chances(phrase, features)
        # Of the concepts that share a name, those that write it like the mention gain: "Co" is not "CO".
        named = np.flatnonzero(method == Method.NAME)
        written = verbatim_keys([mentions.texts[name] for name in phrase[named].tolist()], concept[named])
        chance[named] = _reweigh(phrase[named], chance[named], positions(self.verbatim, written) >= 0)
        likely = Choices(phrase, concept, chance, method).take(chance >= MIN_CHANCE)
        # The document decides between the concepts that have the mention's name, or its head word.
        is_rival = self.labels.hold_head(phrases, likely.mention, likely.concept)
        is_rival |= likely.method == Method.NAME
        # An example of one word, such as "resistant", owes the rest of its label to its own document.
        is_bare = (np.diff(phrases.offsets)[likely.mention] == 1) & (likely.method == Method.EXAMPLE)

        mention, row = mentions.expand(likely.mention)
        choices, rivals = likely.take(row)._replace(mention=mention), np.flatnonzero(is_rival[row])
        support = self.labels.support(mentions.batch, mentions.doc[mention[rivals]], choices.concept[rivals])
        choices.score[rivals] = _reweigh(mention[rivals], choices.score[rivals], support)
        unfounded = (support < WHOLE) & is_bare[row[rivals]]
        choices = self._back_off(mentions, choices, rivals[unfounded])
        return choices.take(decide(self.evidence.hierarchy, *choices[:3]))

    def _back_off(self, mentions: Mentions, choices: Choices, rows: np.ndarray) -> Choices:
        """Without tetracycline in the document, "resistant" is "antibiotic resistant", despite an example."""
        mention, concept, chance, method = choices
        rows = rows[self.labels.plainer[concept[rows]] >= 0]
        moved = chance[rows] * UNFOUNDED_SHARE
        chance[rows] -= moved
        plainer = self.labels.founded(mentions.batch, mentions.doc[mention[rows]], concept[rows])
        proposals = [(mention, concept), (mention[rows], plainer)]
        mention, concept, (kept, added) = distinct_pairs(proposals, len(self.evidence.hierarchy))
        chances = np.bincount(np.append(kept, added), np.append(chance, moved)).astype(float)
        methods = np.full(len(mention), Method.SIMILAR)
        methods[kept] = method
        return Choices(mention, concept, chances, methods)


def verbatim_keys(names: list[str], concept: np.ndarray) -> np.ndarray:
    """A key for each pair of a name and a concept. It keeps punctuation, and the case of symbols."""
    return pair_keys(string_keys([name if is_symbol(name) else name.lower() for name in names]), concept)


def _reweigh(mention: np.ndarray, chance: np.ndarray, support: np.ndarray) -> np.ndarray:
    """Some concepts of each mention divide their joint chance anew, by their support."""
    weighed = chance * np.exp(SUPPORT_WEIGHT * support)
    return weighed * np.bincount(mention, chance)[mention] / np.bincount(mention, weighed)[mention]


def decide(hierarchy: Hierarchy, mention: np.ndarray, concept: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """The rows to answer with: the best in expected similarity, and a second one if it adds to that."""
    rivals = Groups(mention)
    contends = chance >= CONTENDING_SHARE * rivals.max(chance)
    answer, truth = members(offsets_of(np.bincount(mention)), np.where(contends, mention, -1))
    likeness = hierarchy.wang(concept[truth], concept[answer])
    expected = np.bincount(answer, chance[truth] * likeness, len(mention))
    first = rivals.leaders((expected + EXACTNESS * chance).round(9))

    # Against one true concept, a pair of answers scores (both likenesses + the better one) / 3.
    strong = np.flatnonzero(chance[answer] >= MIN_SECOND_CHANCE)
    answer, truth, likeness = answer[strong], truth[strong], likeness[strong]
    first_likeness = hierarchy.wang(concept[truth], concept[first[truth]])
    paired = (likeness + first_likeness + np.maximum(likeness, first_likeness)) / 3
    gain = (np.bincount(answer, chance[truth] * paired, len(mention)) - expected[first]).round(9)
    row = np.arange(len(mention))
    rows = np.flatnonzero((row == first) | ((row == rivals.leaders(gain)) & (gain > 0)))
    return rows[np.lexsort((-chance[rows], mention[rows]))]
