"""Weak supervision: questions with known answers, made from the ontology alone.

There is a kind of drill for each way in which a mention can stand to the names that a linker knows.
"""

import numpy as np

from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.names import Names, Source

MAX_DRILLS = 400  # of each kind
# Each kind counts as much as this many annotated examples.
KNOWN, SYNONYM, NARROWER, QUALIFIED = 50.0, 50.0, 50.0, 15.0

Question = tuple[str, tuple[int, ...]]  # a name and its concepts


def ontology_drills(names: Names, hierarchy: Hierarchy) -> tuple[Names, dict[Question, float]]:
    """The names that stay known, and the questions with their weights."""
    random = np.random.default_rng(0)

    def sample(mask: np.ndarray, share: float = 1.0) -> np.ndarray:
        return random.permutation(np.flatnonzero(mask))[: min(MAX_DRILLS, int(np.ceil(share * mask.sum())))]

    # A leaf that is taken out must go to its parents, and a synonym that is taken out to its concept.
    child, parent = hierarchy.edges()
    is_label = names.source == Source.LABEL
    has_named_parent = np.isin(names.concept, child[np.isin(parent, names.concept)])
    leaves = sample(is_label & has_named_parent & ~np.isin(names.concept, parent), 0.2)
    kept = ~np.isin(names.concept, names.concept[leaves])
    synonyms = sample(kept & ~is_label & ~names.is_example, 0.6)
    kept[synonyms] = False
    known = kept & ~names.is_example if is_label.any() else kept
    brief = known & (np.diff(names.phrases.offsets) <= 2)

    def qualify(name: str) -> str:
        """With a word of another name before it, or that whole name after a preposition."""
        other = names.text[random.integers(len(names))]
        return (
            f"{other.partition(' ')[0]} {name}"
            if " " in other and random.random() < 0.7
            else f"{name} of {other}"
        )

    kinds = [
        (NARROWER, [(names.text[row], tuple(parent[child == names.concept[row]])) for row in leaves]),
        (SYNONYM, [(names.text[row], (names.concept[row],)) for row in synonyms]),
        (KNOWN, [(names.text[row], (names.concept[row],)) for row in sample(known)]),
        (QUALIFIED, [(qualify(names.text[row]), (names.concept[row],)) for row in sample(brief)]),
    ]
    return names[kept], {question: weight / len(kind) for weight, kind in kinds for question in kind}
