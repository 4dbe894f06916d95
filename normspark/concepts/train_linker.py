"""Train the default linker. Its ranker learns from names that the evidence has not seen."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from normspark.arrays import members, offsets_of
from normspark.concepts.context import LabelWords
from normspark.concepts.drills import Question, ontology_drills
from normspark.concepts.evidence import Candidates
from normspark.concepts.hierarchy import Hierarchy
from normspark.concepts.linker import Linker, verbatim_keys
from normspark.concepts.matching import WHOLE
from normspark.concepts.names import Method, Names
from normspark.concepts.phrases import Phrases
from normspark.concepts.ranker import Ranker, rectify, softmax
from normspark.concepts.space import WordSpace
from normspark.concepts.train_evidence import build_evidence
from normspark.text.batch import Batch

FOLDS = 5
RANKERS, HIDDEN_UNITS = 4, 6  # several small rankers vary less with their random start than one large one
MIN_EXAMPLES_FOR_UNITS = 200  # on drills alone, a linear score does better
LINEAR_PENALTY, HIDDEN_PENALTY = 1.0, 2.5
MAX_QUESTIONS = 4000  # of each fold
LIKENESS_PRIOR = 5.0  # the first feature's weight where there is little to learn from
NEAR_MISS_SHARE, NEAR_MISS_WIDTH = 0.35, 0.12


class Exercises(NamedTuple):
    """Candidates for some phrases, with each one's share of the right answer and each phrase's weight."""

    phrase: np.ndarray
    features: np.ndarray
    right: np.ndarray
    weight: np.ndarray


def train_linker(
    names: Names, labels: Sequence[str], hierarchy: Hierarchy, space: WordSpace | None
) -> Linker:
    quizzes = [*example_folds(names), *ontology_drills(names, hierarchy)]
    exercises = [set_exercises(known, questions, hierarchy, space) for known, questions in quizzes]
    if np.count_nonzero(names.is_example) < MIN_EXAMPLES_FOR_UNITS:
        ranker = fit_ranker(exercises, units=0, seed=0)
    else:
        ranker = average([fit_ranker(exercises, HIDDEN_UNITS, seed) for seed in range(RANKERS)])
    evidence = build_evidence(names, hierarchy, space)
    verbatim = np.unique(verbatim_keys(names.text, names.concept))
    return Linker(evidence, ranker, LabelWords.build(labels, hierarchy), verbatim)


def example_folds(names: Names) -> Iterator[tuple[Names, dict[Question, float]]]:
    """For each fold of the articles: the other names, and the fold's mentions with their weights."""
    for fold in range(FOLDS):
        held_out = names.is_example & (names.article % FOLDS == fold)
        if held_out.any() and not held_out.all():
            concepts: dict[tuple[int, str], list[int]] = {}
            for row in np.flatnonzero(held_out):
                concepts.setdefault((names.mention[row], names.text[row]), []).append(names.concept[row])
            counts = Counter((text, tuple(answer)) for (_, text), answer in concepts.items())
            yield names[~held_out], {question: n**0.5 for question, n in counts.most_common(MAX_QUESTIONS)}


def set_exercises(
    known: Names, questions: Mapping[Question, float], hierarchy: Hierarchy, space: WordSpace | None
) -> Exercises:
    texts, answers = zip(*questions, strict=True)
    asked = Phrases(Batch(texts))
    candidates = build_evidence(known, hierarchy, space, asked).candidates(asked)
    phrase, blocks = candidates.phrase, candidates.features
    columns = [np.zeros((len(phrase), block.values.shape[1]), np.float32) for block in blocks]
    for filled, block in zip(columns, blocks, strict=True):
        filled[block.rows] = block.values
    right = _credit(candidates, answers, hierarchy)
    return Exercises(phrase, np.hstack(columns), right, np.array(list(questions.values())))


def _credit(candidates: Candidates, answers: Sequence[tuple[int, ...]], hierarchy: Hierarchy) -> np.ndarray:
    """Each candidate's share of the answer. For an unknown name some goes to near misses, by similarity."""
    phrase = candidates.phrase
    row, at = members(offsets_of(np.array(list(map(len, answers)))), phrase)
    likeness = np.zeros(len(phrase))
    np.maximum.at(likeness, row, hierarchy.wang(candidates.concept[row], np.concatenate(answers)[at]))

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(phrase, values)[phrase]

    exact, near = likeness > WHOLE, np.exp((likeness - 1) / NEAR_MISS_WIDTH)
    share = NEAR_MISS_SHARE * (total(np.isin(candidates.method, [Method.NAME, Method.EXAMPLE])) == 0)
    return (1 - share) * exact / np.maximum(total(exact), 1) + share * near / (total(near) + 0.02)


def fit_ranker(exercises: Sequence[Exercises], units: int, seed: int) -> Ranker:
    """Minimise the weighted cross-entropy, with an L2 penalty."""
    starts = np.cumsum([0, *(len(part.weight) for part in exercises[:-1])])
    shifted = [part._replace(phrase=part.phrase + at) for part, at in zip(exercises, starts, strict=True)]
    phrase, features, right, weight = map(np.concatenate, zip(*shifted, strict=True))
    mean = features.sum(axis=0, dtype=np.float64) / max(len(features), 1)
    features = features - mean
    shape = (features.shape[1] + 2, 1 + units)  # the weights, then the biases, then the units' output
    penalty = np.full(shape, HIDDEN_PENALTY)
    penalty[:, 0], penalty[-2] = LINEAR_PENALTY, 0.01
    prior = np.zeros(penalty.size)
    prior[0] = 0 if units else LIKENESS_PRIOR

    def unpack(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        values = flat.reshape(shape)
        return values[:-2], values[-2], np.append(1.0, values[-1, 1:])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights, biases, output = unpack(flat)
        active = rectify(features @ weights + biases)
        score = active @ output
        normaliser = np.log1p(np.bincount(phrase, np.exp(np.clip(score, -50, 50)), len(weight)))
        pull = penalty.ravel() * (flat - prior)
        value = weight @ normaliser - (weight[phrase] * right) @ score + pull @ (flat - prior) / 2
        error = weight[phrase] * (softmax(phrase, score) - right)
        inner = error[:, None] * output
        inner[:, 1:] *= active[:, 1:] > 0
        gradient = np.vstack([features.T @ inner, inner.sum(axis=0), np.append(0, (error @ active)[1:])])
        return value, gradient.ravel() + pull

    start = prior + np.random.default_rng(seed).normal(0, 0.1, shape).ravel()
    weights, biases, output = unpack(
        minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    )
    return Ranker(
        *(np.ascontiguousarray(part, np.float32) for part in (weights, biases - mean @ weights, output))
    )


def average(rankers: Sequence[Ranker]) -> Ranker:
    """One ranker whose score is the mean of theirs: one linear column, and all their units side by side."""

    def join(parts: list[np.ndarray]) -> np.ndarray:
        linear = np.mean([part[..., :1] for part in parts], axis=0)
        return np.concatenate([linear, *(part[..., 1:] for part in parts)], axis=-1)

    output = join([ranker.output for ranker in rankers])
    output[1:] /= len(rankers)
    return Ranker(
        join([ranker.weights for ranker in rankers]), join([ranker.biases for ranker in rankers]), output
    )
