"""Train the default linker. Its ranker learns from names that the evidence has not seen."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.linker import Evidence, Linker
from normspark.concepts.matching import NameTable
from normspark.concepts.names import Names, Source
from normspark.concepts.phrases import Phrases
from normspark.concepts.projection import ancestor_vectors, fit_projection, fold_concepts
from normspark.concepts.ranker import Ranker, softmax
from normspark.concepts.search import as_bytes, nearest, unit
from normspark.concepts.semantics import Semantics, meanings_of
from normspark.concepts.space import WordSpace
from normspark.concepts.terms import Terms
from normspark.text.batch import Batch
from normspark.text.names import NameIndex

FOLDS = 5
ANCESTOR_DECAY = 0.6
RIDGE_PENALTY = 2.0
SUGGESTIONS = 4
HIDDEN_UNITS = 12
LINEAR_PENALTY, HIDDEN_PENALTY = 1.0, 3.0
REPEAT_POWER = 0.5
MAX_DRILLS = 500  # of each kind
DRILL_WEIGHT = 60.0  # each kind of drill counts as much as this many examples


class Exercises(NamedTuple):
    """Candidates for some phrases, with each one's share of the right answer and each phrase's weight."""

    phrase: np.ndarray
    concept: np.ndarray
    features: np.ndarray
    right: np.ndarray
    weight: np.ndarray


def train_linker(names: Names, hierarchy: Hierarchy, space: WordSpace | None) -> Linker:
    exercises = [*example_exercises(names, hierarchy, space), *ontology_drills(names, hierarchy, space)]
    return Linker(build_evidence(names, hierarchy, space), fit_ranker(exercises))


def build_evidence(
    names: Names, hierarchy: Hierarchy, space: WordSpace | None, asked: Phrases | None = None
) -> Evidence:
    """With `asked`, the evidence is complete only for those phrases, which is much quicker."""
    phrases, example = names.phrases, names.is_example
    wanted = np.arange(len(space.vectors) if space else 0)
    if space and asked:
        wanted = np.unique(space.rows(asked))
    terms = Terms.build(phrases, names.concept, space, wanted)

    # One row for each distinct name, concept and side; and how the name's uses divide among its concepts.
    key = phrases.batch.keys(phrases.batch.documents(), "stemmed").view(np.int64)
    name = np.unique(np.column_stack([key, example]), axis=0, return_inverse=True)[1]
    _, first, count = np.unique(name * len(hierarchy) + names.concept, return_index=True, return_counts=True)
    source, concept = names.source[first], names.concept[first]
    senses = np.bincount(name[first])[name[first]]
    name_traits = np.column_stack([source == Source.LABEL, source == Source.OTHER_SYNONYM, 1 / senses])
    example_traits = np.column_stack([np.log(count), count / np.bincount(name)[name[first]]])
    tables = [
        NameTable.build(terms, phrases, first[side], concept[side], traits[side])
        for side, traits in ((~example[first], name_traits), (example[first], example_traits))
    ]
    semantics = space and _fit_semantics(space, phrases, terms, first, concept, hierarchy, wanted)
    spellings = NameIndex.build([names.text[row] for row in first], "compact")
    return Evidence(
        hierarchy, terms, *tables, spellings, concept, _concept_traits(names, hierarchy), space, semantics
    )


def _concept_traits(names: Names, hierarchy: Hierarchy) -> np.ndarray:
    """How much each concept is used, and how general it is."""
    size, example = len(hierarchy), names.is_example
    uses = np.unique(np.column_stack([names.concept, names.document])[example], axis=0)[:, 0]
    documents = np.bincount(uses, minlength=size)
    counts = [
        documents,
        np.bincount(hierarchy.ancestors, documents[hierarchy.owners], size),
        np.bincount(names.concept[~example], minlength=size),
        np.bincount(hierarchy.ancestors, minlength=size) - 1,
        np.diff(hierarchy.offsets),
    ]
    return (np.log1p(np.column_stack(counts)) / 3).astype(np.float32)


def _fit_semantics(
    space: WordSpace,
    phrases: Phrases,
    terms: Terms,
    rows: np.ndarray,
    concept: np.ndarray,
    hierarchy: Hierarchy,
    wanted: np.ndarray,
) -> Semantics:
    meanings = meanings_of(space, phrases, space.rows(phrases), terms.of(phrases)[1])[rows]
    targets, width = ancestor_vectors(hierarchy, ANCESTOR_DECAY), space.vectors.shape[1]
    folded = fold_concepts(fit_projection(meanings, concept, targets, RIDGE_PENALTY), targets)
    slopes, intercept = folded[:, :-1], folded[:, -1]
    membership = sparse.csr_array(
        (np.ones(len(rows)), (concept, np.arange(len(rows)))), (len(hierarchy), len(rows))
    )
    centroids = unit(membership @ meanings[:, :width])

    named = np.unique(concept)
    pull = (slopes[:, :width] + slopes[:, width:] + centroids)[named]
    suggestions = np.zeros((len(space.vectors), SUGGESTIONS), np.int32)
    suggestions[wanted] = named[nearest(space.floats(wanted), pull, SUGGESTIONS)[0]]
    scale = np.abs(slopes).max(axis=1) + 1e-12
    return Semantics(as_bytes(slopes / scale[:, None]), scale, intercept, as_bytes(centroids), suggestions)


def example_exercises(names: Names, hierarchy: Hierarchy, space: WordSpace | None) -> Iterator[Exercises]:
    """Each fold of the examples' documents, against the evidence of the rest."""
    for fold in range(FOLDS):
        held_out = names.is_example & (names.document % FOLDS == fold)
        if held_out.any() and not held_out.all():
            asked = names[held_out]
            mentions: dict[int, tuple[str, list[int]]] = {}
            for mention, text, concept in zip(asked.mention, asked.text, asked.concept.tolist(), strict=True):
                mentions.setdefault(mention, (text, []))[1].append(concept)
            counts: dict = {}
            for text, concepts in mentions.values():
                counts[text, tuple(concepts)] = counts.get((text, tuple(concepts)), 0) + 1
            weight = np.array(list(counts.values())) ** REPEAT_POWER
            yield _exercises(names[~held_out], list(counts), weight, hierarchy, space)


def ontology_drills(names: Names, hierarchy: Hierarchy, space: WordSpace | None) -> Iterator[Exercises]:
    """Exercises that need no examples, one kind for each way in which a mention can relate to the ontology.

    It may be a known name, an unseen synonym, or something more specific than any concept.
    """
    random = np.random.default_rng(0)

    def sample(mask: np.ndarray, share: float) -> np.ndarray:
        return random.permutation(np.flatnonzero(mask))[: min(MAX_DRILLS, int(np.ceil(share * mask.sum())))]

    child, parent = hierarchy.edges()
    is_label = names.source == Source.LABEL
    has_named_parent = np.isin(names.concept, child[np.isin(parent, names.concept)])
    leaves = sample(is_label & has_named_parent & ~np.isin(names.concept, parent), 0.2)
    kept = ~np.isin(names.concept, names.concept[leaves])
    synonyms = sample(kept & ~is_label & ~names.is_example, 0.6)
    kept[synonyms] = False
    known = sample(kept & ~names.is_example, 1.0) if is_label.any() else sample(kept, 1.0)

    questions = [(names.text[row], tuple(parent[child == names.concept[row]])) for row in leaves]
    questions += [(names.text[row], (names.concept[row],)) for row in (*synonyms, *known)]
    weight = [np.full(len(rows), DRILL_WEIGHT / max(len(rows), 1)) for rows in (leaves, synonyms, known)]
    yield _exercises(names[kept], questions, np.concatenate(weight), hierarchy, space)


def _exercises(
    known: Names,
    questions: list[tuple[str, tuple[int, ...]]],
    weight: np.ndarray,
    hierarchy: Hierarchy,
    space: WordSpace | None,
) -> Exercises:
    asked = Phrases(Batch([text for text, _ in questions]))
    phrase, concept, features, _ = build_evidence(known, hierarchy, space, asked).candidates(asked)
    right = np.array(
        [c in questions[p][1] for p, c in zip(phrase.tolist(), concept.tolist(), strict=True)], float
    )
    return Exercises(
        phrase, concept, features, right / np.maximum(np.bincount(phrase, right)[phrase], 1), weight
    )


def fit_ranker(exercises: list[Exercises]) -> Ranker:
    """Minimise the weighted cross-entropy, with an L2 penalty."""
    starts = np.cumsum([0, *(len(part.weight) for part in exercises)])
    phrase = np.concatenate([part.phrase + start for part, start in zip(exercises, starts, strict=False)])
    _, _, features, right, weight = map(np.concatenate, zip(*exercises, strict=True))
    mean = features.mean(axis=0, dtype=np.float64)
    features = features - mean
    shape = (features.shape[1] + 2, 1 + HIDDEN_UNITS)  # the weights, then the biases, then the output
    penalty = np.full(shape, HIDDEN_PENALTY)
    penalty[:, 0], penalty[-2] = LINEAR_PENALTY, 0.01

    def unpack(flat: np.ndarray) -> Ranker:
        values = flat.reshape(shape)
        return Ranker(values[:-2], values[-2], np.append(1.0, values[-1, 1:]))

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        ranker = unpack(flat)
        active = ranker.activations(features)
        score = active @ ranker.output
        chance = softmax(phrase, score)
        normaliser = np.log1p(np.bincount(phrase, np.exp(np.clip(score, -50, 50)), len(weight)))
        value = weight @ normaliser - (weight[phrase] * right) @ score + (penalty.ravel() * flat) @ flat / 2
        error = weight[phrase] * (chance - right)
        inner = error[:, None] * ranker.output
        inner[:, 1:] *= active[:, 1:] > 0
        gradient = np.vstack([features.T @ inner, inner.sum(axis=0), np.append(0, (error @ active)[1:])])
        return value, gradient.ravel() + penalty.ravel() * flat

    start = np.random.default_rng(0).normal(0, 0.1, shape).ravel()
    fitted = unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x)
    return Ranker(fitted.weights.copy(), fitted.biases - mean @ fitted.weights, fitted.output)
