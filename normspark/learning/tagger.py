"""A linear sequence tagger. `mira.py` trains it.

A token is outside any mention, or is its first, an inner one, its last, or a mention alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normspark.kernel import kernel
from normspark.learning.features import WINDOW, FeatureExtractor, Features, feature
from normspark.text.batch import Batch
from normspark.text.spans import Spans

OUTSIDE, FIRST, INSIDE, LAST, ALONE = 0, 1, 2, 3, 4
LABELS = 5
IMPOSSIBLE = np.float32(-1e30)
MAX_SPAN_TOKENS = 40
SPARE_ROWS = 2 * WINDOW  # a feature with a weight per position uses consecutive rows


class Tagged(NamedTuple):
    """Spans in order of their first token."""

    spans: Spans
    # For a span of the best labelling, how far the best labelling without it falls behind (zero or more).
    # For any other, how far the best labelling with it falls behind (below zero).
    margin: np.ndarray


@dataclass(frozen=True, eq=False)
class Tagger:
    extractor: FeatureExtractor
    weights: np.ndarray  # a row per feature hash, a column per label
    transitions: np.ndarray  # from label, to label; IMPOSSIBLE where one cannot follow the other

    def tag(self, batch: Batch, cues: Sequence[np.ndarray] = (), slack: float = 0.0) -> Tagged:
        """The spans of the best labelling, and of every labelling that scores within `slack` of it.

        `cues` are the caller's own features, as in training: each has an integer per token, 0 for nothing.
        """
        features = batch.once(self.extractor.extract)
        scores = _emissions(features, cue_matrix(batch, cues), batch.sentence_first, self.weights)
        found = _near_best_spans(scores, batch.sentence_first, self.transitions, float(slack))
        return Tagged(Spans.of(found[:, 0], found[:, 1]), found[:, 2].copy())


def cue_matrix(batch: Batch, cues: Sequence[np.ndarray]) -> np.ndarray:
    return np.array(cues, np.int32).reshape(len(cues), len(batch.word))


@kernel
def token_features(
    features: Features, cues: np.ndarray, first: int, stop: int, mask: int, found: np.ndarray
) -> int:
    """Write a sentence's conjunction and cue features as (token, weight row), and count them."""
    count, conjunctions, word = 0, features.token[first:stop], features.word[first:stop]
    for column in range(conjunctions.shape[1]):
        for token in range(len(conjunctions)):
            found[count, 0], found[count, 1] = token, conjunctions[token, column] & mask
            count += conjunctions[token, column] != 0
    for cue in range(len(cues)):
        values = cues[cue, first:stop]
        for token in range(len(values)):
            if values[token]:
                value = np.uint64(values[token])
                row = feature(50 + cue, value, np.uint64(0)) & mask
                for near in range(max(0, token - 1), min(len(values), token + 2)):
                    found[count, 0], found[count, 1] = near, row + token - near + 1
                    count += 1
                shape = np.uint64(
                    features.context[word[token], 3]
                )  # a match says more of "Shh" than of "was"
                found[count, 0], found[count, 1] = token, feature(50 + cue, value, shape) & mask
                count += 1
    return count


@kernel
def add_weights(found: np.ndarray, weights: np.ndarray, scores: np.ndarray) -> None:
    for at in range(len(found)):
        token, row = found[at, 0], found[at, 1]
        for label in range(LABELS):
            scores[token, label] += weights[row, label]


@kernel
def _word_scores(features: Features, weights: np.ndarray) -> np.ndarray:
    """What each word adds to each label of the tokens in its window, from first to last."""
    mask, flat = len(weights) - SPARE_ROWS - 1, weights.reshape(-1)
    context, spelling, offsets = features.context, features.spelling, features.spelling_offsets
    scores = np.zeros((len(context), (2 * WINDOW + 1) * LABELS), np.float32)
    for word in range(len(scores)):
        for column in range(context.shape[1]):
            start = np.uint64((context[word, column] & mask) * LABELS)
            for at in range((2 * WINDOW + 1) * LABELS):
                scores[word, at] += flat[start + np.uint64(at)]
        for at in range(offsets[word], offsets[word + 1]):
            row = np.uint32(spelling[at] & mask)
            for label in range(LABELS):
                scores[word, np.uint32(WINDOW * LABELS + label)] += weights[row, label]
    return scores


@kernel
def _emissions(
    features: Features, cues: np.ndarray, sentence_first: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Each token's score for each label."""
    mask, longest = len(weights) - SPARE_ROWS - 1, _longest(sentence_first)
    by_word, word = _word_scores(features, weights), features.word
    scores = np.zeros((len(word), LABELS), np.float32)
    flat = scores.reshape(-1)
    found = np.empty((longest * (features.token.shape[1] + 4 * len(cues)) + 1, 2), np.uint32)
    for sentence in range(len(sentence_first) - 1):
        first, stop = sentence_first[sentence], sentence_first[sentence + 1]
        for token in range(first, stop):
            near, far = max(first, token - WINDOW), min(stop, token + WINDOW + 1)
            source, target = np.uint64((near - token + WINDOW) * LABELS), np.uint64(near * LABELS)
            row = np.uint32(word[token])
            for at in range(np.uint64((far - near) * LABELS)):
                flat[target + at] += by_word[row, source + at]
        count = token_features(features, cues, first, stop, mask, found)
        add_weights(found[:count], weights, scores[first:stop])
    return scores


@kernel
def _longest(sentence_first: np.ndarray) -> int:
    longest = 0
    for sentence in range(len(sentence_first) - 1):
        longest = max(longest, sentence_first[sentence + 1] - sentence_first[sentence])
    return longest


@kernel
def best_prefixes(scores: np.ndarray, transitions: np.ndarray, best: np.ndarray) -> None:
    """Viterbi's forward pass: the best score up to each token, given its label, starting from outside.

    Run on the scores reversed and the transitions transposed, it is the backward pass.
    """
    for label in range(LABELS):
        best[0, label] = transitions[OUTSIDE, label] + scores[0, label]
    for token in range(1, len(scores)):
        for label in range(LABELS):
            top = IMPOSSIBLE
            for before in range(LABELS):
                top = max(top, best[token - 1, before] + transitions[before, label])
            best[token, label] = top + scores[token, label]


@kernel
def _near_best_spans(
    scores: np.ndarray, sentence_first: np.ndarray, transitions: np.ndarray, slack: float
) -> np.ndarray:
    """Rows of (first, stop, margin), from the max-marginals of each sentence."""
    backwards, longest = transitions.T.copy(), _longest(sentence_first)
    ahead, behind = np.empty((longest, LABELS), np.float64), np.empty((longest, LABELS), np.float64)
    found = [(0.0, 0.0, 0.0) for _ in range(0)]
    for sentence in range(len(sentence_first) - 1):
        offset, size = sentence_first[sentence], sentence_first[sentence + 1] - sentence_first[sentence]
        own = scores[offset : offset + size]
        best_prefixes(own, transitions, ahead)
        best_prefixes(own[::-1], backwards, behind)
        top = -np.inf
        for label in range(LABELS):
            top = max(top, ahead[size - 1, label] + transitions[label, OUTSIDE])
        least = top - slack - 1e-6
        for first in range(size):
            for opener in (ALONE, FIRST):
                path, label = ahead[first, opener], opener
                if path + behind[size - 1 - first, opener] - own[first, opener] < least:
                    continue
                rival = -np.inf  # the best labelling that differs somewhere in the span
                for last in range(first, min(size, first + (MAX_SPAN_TOKENS if opener == FIRST else 1))):
                    closer = opener if last == first else LAST
                    step = 0.0 if last == first else transitions[label, closer] + own[last, closer]
                    total = path + step + behind[size - 1 - last, closer] - own[last, closer]
                    if total >= least and closer != FIRST:
                        other = max(rival, _best_other(ahead, behind, own, last, closer))
                        margin = max(top - other, 0.0) if total > top - 1e-6 else total - top
                        found.append((float(offset + first), float(offset + last + 1), margin))
                    if last > first:
                        path += transitions[label, INSIDE] + own[last, INSIDE]
                        label = INSIDE
                    if path + behind[size - 1 - last, label] - own[last, label] < least:
                        break
                    rival = max(rival, _best_other(ahead, behind, own, last, label))
    table = np.empty((len(found), 3))
    for row in range(len(found)):
        table[row, 0], table[row, 1], table[row, 2] = found[row]
    return table


@kernel
def _best_other(ahead: np.ndarray, behind: np.ndarray, scores: np.ndarray, token: int, label: int) -> float:
    """The score of the best labelling that gives the token another label."""
    best = -np.inf
    for other in range(LABELS):
        if other != label:
            best = max(
                best, ahead[token, other] + behind[len(scores) - 1 - token, other] - scores[token, other]
            )
    return best
