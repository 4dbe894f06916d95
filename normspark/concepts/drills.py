"""Weak supervision: questions with known answers, made from the ontology alone.

There is a kind of drill for each way in which a mention can stand to the names that a linker knows.
"""

from collections.abc import Callable, Iterator

import numpy as np

from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.names import Names, Source

MAX_DRILLS = 1000  # of each kind, over all rounds
MAX_ROUNDS, ENOUGH_NAMES = 8, 10_000  # one round on a small ontology leaves too much to chance
# Each kind counts as much as this many annotated examples.
KNOWN, SYNONYM, NARROWER, QUALIFIED, JOINED = 50.0, 50.0, 50.0, 15.0, 8.0
PLURAL_SHARE = 0.4  # of the known names: prose has many plurals, and ontologies have few

Question = tuple[str, tuple[int, ...]]  # a name and its concepts


def ontology_drills(names: Names, hierarchy: Hierarchy) -> Iterator[tuple[Names, dict[Question, float]]]:
    """For each round, the names that stay known, and the questions with their weights."""
    rounds = min(MAX_ROUNDS, 1 + ENOUGH_NAMES // len(names))
    for seed in range(rounds):
        known, questions = _draw(names, hierarchy, MAX_DRILLS // rounds, np.random.default_rng(seed))
        yield known, {question: weight / rounds for question, weight in questions.items()}


def _draw(
    names: Names, hierarchy: Hierarchy, most: int, random: np.random.Generator
) -> tuple[Names, dict[Question, float]]:
    def sample(mask: np.ndarray, share: float = 1.0) -> np.ndarray:
        return random.permutation(np.flatnonzero(mask))[: min(most, int(np.ceil(share * mask.sum())))]

    # A leaf that is taken out must go to its parents, and a synonym that is taken out to its concept.
    child, parent = hierarchy.edges()
    is_label = names.source == Source.LABEL
    has_named_parent = np.isin(names.concept, child[np.isin(parent, names.concept)])
    leaves = sample(is_label & has_named_parent & ~np.isin(names.concept, parent), 0.2)
    kept = ~np.isin(names.concept, names.concept[leaves])
    synonyms = sample(kept & ~is_label & ~names.is_example, 0.6)
    kept[synonyms] = False
    known = kept & ~names.is_example if is_label.any() else kept
    words = np.diff(names.phrases.offsets)

    def qualify(name: str) -> str:
        """With a word of another name before it, or that whole name after a preposition."""
        other = names.text[random.integers(len(names))]
        return (
            f"{other.partition(' ')[0]} {name}"
            if " " in other and random.random() < 0.7
            else f"{name} of {other}"
        )

    def inflect(name: str) -> str:
        is_regular = name[-1:].islower() and name[-1] not in "siuy"
        return name + "s" if is_regular and random.random() < PLURAL_SHARE else name

    def join(name: str) -> str:
        """As "clubfoot" is "club foot"."""
        return name.replace(" ", "", 1)

    def own(rows: np.ndarray, reword: Callable[[str], str] = str) -> list[Question]:
        return [(reword(names.text[row]), (names.concept[row],)) for row in rows]

    kinds = [
        (NARROWER, [(names.text[row], tuple(parent[child == names.concept[row]])) for row in leaves]),
        (SYNONYM, own(synonyms)),
        (KNOWN, own(sample(known), inflect)),
        (JOINED, own(sample(known & (words > 1)), join)),
        (QUALIFIED, own(sample(known & (words <= 2)), qualify)),
    ]
    return names[kept], {question: weight / len(kind) for weight, kind in kinds for question in kind}
