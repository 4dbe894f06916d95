"""One-best structured MIRA, averaged: equation 1 of the gene paper.

After each sentence, w moves as little as it can so that w·f(x, y) - w·f(x, ŷ) ≥ L(y, ŷ). The loss L counts
the tokens labelled wrongly, and a token of a true mention counts `miss_cost` times.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from normspark.embeddings.vectors import WordVectors
from normspark.kernel import kernel
from normspark.learning.features import WINDOW, FeatureExtractor, Features
from normspark.learning.tagger import (
    ALONE,
    FIRST,
    IMPOSSIBLE,
    INSIDE,
    LABELS,
    OUTSIDE,
    SPARE_ROWS,
    Tagger,
    add_weights,
    best_prefixes,
    cue_matrix,
    token_features,
)
from normspark.learning.word_classes import word_classes
from normspark.text.batch import Batch
from normspark.text.spans import Spans

_OPENING = OUTSIDE, FIRST, ALONE
_MAX_ROWS_PER_TOKEN = 96  # besides those of cues


def train_tagger(
    batch: Batch,
    spans: Spans,
    cues: Sequence[np.ndarray] = (),
    vectors: WordVectors | None = None,
    *,
    documents: np.ndarray | None = None,
    epochs: int = 15,
    miss_cost: float = 1.0,
    dropout: float = 0.05,
    max_bits: int = 19,
) -> Tagger:
    """Learn `spans`. Of overlapping ones the longest is learnt, gap and all.

    `documents` masks the documents to learn from, so that the folds of a cross-validation share one batch.
    `dropout` hides that share of features at each step, so that the rest learn to do without them.
    """
    extractor = _extractor(vectors)
    features = batch.once(extractor.extract)
    usable = np.flatnonzero(spans.stop > spans.first)
    usable = usable[spans[usable].without_overlaps()]
    flat = Spans.of(spans.first[usable], spans.stop[usable])
    gold = flat.position_codes(len(batch.word))

    # A sentence break inside a mention is a mistake of the splitter, and would make the labels impossible.
    bounds = batch.sentence_first[np.isin(np.append(gold, 0)[batch.sentence_first], _OPENING)]
    sentences = np.column_stack([bounds[:-1], bounds[1:]])
    if documents is not None:
        sentences = sentences[documents[batch.doc[sentences[:, 0]]]]
    random = np.random.default_rng(0)
    schedule = np.concatenate([random.permutation(sentences) for _ in range(epochs)])

    bits = min(max_bits, (8 * len(batch.word) + 1024).bit_length())
    weights = np.zeros(((1 << bits) + SPARE_ROWS, LABELS), np.float32)
    transitions = _possible_transitions()
    _learn(features, cue_matrix(batch, cues), gold, schedule, miss_cost, dropout, weights, transitions)
    return Tagger(extractor, weights, transitions)


@lru_cache(maxsize=1)
def _extractor(vectors: WordVectors | None) -> FeatureExtractor:
    """One object for all the taggers of a training run, so that they share a batch's features."""
    return FeatureExtractor(word_classes(vectors))


def _possible_transitions() -> np.ndarray:
    """What follows an unfinished mention must continue it, and nothing else may."""
    unfinished, opens = np.isin(np.arange(LABELS), (FIRST, INSIDE)), np.isin(np.arange(LABELS), _OPENING)
    return np.where(unfinished[:, None] != opens, np.float32(0), IMPOSSIBLE)


@kernel
def _learn(
    features: Features,
    cues: np.ndarray,
    gold: np.ndarray,
    schedule: np.ndarray,
    miss_cost: float,
    dropout: float,
    weights: np.ndarray,
    transitions: np.ndarray,
) -> None:
    """Leave in `weights` and `transitions` their averages over all steps."""
    np.random.seed(0)
    mask = len(weights) - SPARE_ROWS - 1
    # The average is the last value less each update times the share of the steps that came before it.
    lag, transition_lag = np.zeros_like(weights), np.zeros_like(transitions)
    change, transition_change = np.zeros_like(weights), np.zeros_like(transitions)  # f(x, y) - f(x, ŷ)
    for step in range(len(schedule)):
        first, stop = schedule[step, 0], schedule[step, 1]
        found, truth = _sentence_features(features, cues, first, stop, mask, dropout), gold[first:stop]

        # ŷ is the labelling that breaks the constraint most, so a wrong label's loss adds to its score.
        scores = np.empty((stop - first, LABELS), np.float32)
        for token in range(stop - first):
            for label in range(LABELS):
                scores[token, label] = 0 if label == truth[token] else miss_cost if truth[token] else 1
        add_weights(found, weights, scores)
        guess = _best_labelling(scores, transitions)

        violation = norm = 0.0
        for sign, path in ((1, truth), (-1, guess)):
            for token in range(len(path) + 1):
                before, label = path[token - 1] if token else 0, path[token] if token < len(path) else 0
                emission = scores[token, label] if token < len(path) else 0
                violation -= sign * (transitions[before, label] + emission)
                norm += 2 * sign * transition_change[before, label] + 1
                transition_change[before, label] += sign
            for at in range(len(found)):
                token, row = found[at, 0], found[at, 1]
                if truth[token] != guess[token]:
                    norm += 2 * sign * change[row, path[token]] + 1
                    change[row, path[token]] += sign
        if norm == 0:
            continue

        rate, share = max(violation, 0.0) / norm, step / len(schedule)
        for at in range(len(found)):
            if truth[found[at, 0]] != guess[found[at, 0]]:
                _apply(weights, lag, change, found[at, 1], rate, share)
        for label in range(LABELS):
            _apply(transitions, transition_lag, transition_change, label, rate, share)
    weights -= lag
    transitions -= transition_lag


@kernel
def _apply(
    weights: np.ndarray, lag: np.ndarray, change: np.ndarray, row: int, rate: float, share: float
) -> None:
    for label in range(LABELS):
        weights[row, label] += rate * change[row, label]
        lag[row, label] += share * rate * change[row, label]
        change[row, label] = 0


@kernel
def _sentence_features(
    features: Features, cues: np.ndarray, first: int, stop: int, mask: int, dropout: float
) -> np.ndarray:
    """Every feature of a sentence as (token, weight row), less those dropped out."""
    context, spelling, offsets = features.context, features.spelling, features.spelling_offsets
    found = np.empty(((stop - first) * (_MAX_ROWS_PER_TOKEN + 4 * len(cues)), 2), np.uint32)
    count = token_features(features, cues, first, stop, mask, found)
    for token in range(stop - first):
        word = features.word[first + token]
        for at in range(offsets[word], offsets[word + 1]):
            found[count, 0], found[count, 1] = token, spelling[at] & mask
            count += 1
        for near in range(max(0, token - WINDOW), min(stop - first, token + WINDOW + 1)):
            for column in range(context.shape[1]):
                found[count, 0], found[count, 1] = (
                    near,
                    (context[word, column] & mask) + near - token + WINDOW,
                )
                count += 1
    for _ in range(int(count * dropout)):
        count -= 1
        dropped = np.random.randint(count + 1)
        found[dropped, 0], found[dropped, 1] = found[count, 0], found[count, 1]
    return found[:count]


@kernel
def _best_labelling(scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    best = np.empty(scores.shape, np.float64)
    best_prefixes(scores, transitions, best)
    path, following = np.zeros(len(scores), np.int32), 0
    for token in range(len(scores) - 1, -1, -1):
        for label in range(LABELS):
            chosen = path[token]
            if (
                best[token, label] + transitions[label, following]
                > best[token, chosen] + transitions[chosen, following]
            ):
                path[token] = label
        following = path[token]
    return path
