"""Train the mention finder. Its forest learns from spans in documents that the tagger has not seen."""

import numpy as np

from normspark.arrays import members, offsets_of
from normspark.concepts.examples import Examples
from normspark.concepts.finder import Finder, Lexicon, Proposer, heads, word_keys
from normspark.concepts.gazetteer import Gazetteer, rows_among
from normspark.concepts.phrases import Phrases
from normspark.embeddings.vectors import WordVectors
from normspark.learning.forest import Forest, train_forest
from normspark.learning.mira import train_tagger
from normspark.text.batch import Batch
from normspark.text.names import NameIndex
from normspark.text.spans import Spans

FOLDS = 5
MIN_DOCUMENTS, MIN_MENTIONS = 10, 60  # with less to learn from, the names alone do better
MANY_NAMES = 5


def can_train_finder(examples: Examples) -> bool:
    return len(set(examples.article)) >= MIN_DOCUMENTS and len(examples.annotations) >= MIN_MENTIONS


def train_finder(examples: Examples, lexicon: Lexicon, vectors: WordVectors | None) -> Finder:
    _, features, right = held_out_proposals(examples, lexicon, vectors)
    everything = np.ones(len(examples.batch), bool)
    return Finder(_train_proposer(examples, everything, lexicon, vectors), train_judge(features, right))


def train_judge(features: np.ndarray, right: np.ndarray) -> Forest:
    return train_forest(features, right, trees=60, depth=4, rate=0.1, min_leaf=30, l2=5.0)


def build_lexicon(gazetteer: Gazetteer, names: Phrases) -> Lexicon:
    keys, word = np.unique(word_keys(names.batch)[names.word], return_inverse=True)
    headed = np.bincount(word, names.is_head)
    return Lexicon(gazetteer, keys, (1 + (headed > 0) + (headed >= MANY_NAMES)).astype(np.int32))


def held_out_proposals(
    examples: Examples, lexicon: Lexicon, vectors: WordVectors | None
) -> tuple[Spans, np.ndarray, np.ndarray]:
    """Each fold's spans as proposed by the other folds, their features, and how right each one is."""
    batch = examples.batch
    parts, rows = [], []
    for fold in range(FOLDS):
        known = examples.article % FOLDS != fold
        spans, features = _train_proposer(examples, known, lexicon, vectors).propose(batch)
        unseen = ~known[batch.doc[spans.first]]
        parts.append(spans[unseen])
        rows.append(features[unseen])
    spans = Spans.concat(*parts)
    return spans, np.vstack(rows), _overlap(batch, spans, _marked(examples))


def _marked(examples: Examples) -> Spans:
    return examples.spans[examples.spans.stop > examples.spans.first]


def _train_proposer(
    examples: Examples, known: np.ndarray, lexicon: Lexicon, vectors: WordVectors | None
) -> Proposer:
    batch, marked = examples.batch, _marked(examples)
    marked = marked[known[batch.doc[marked.first]]]
    tagger = train_tagger(batch, marked, lexicon.cues(batch), vectors, documents=known)

    seen = NameIndex.build(batch.texts(marked), "singular")
    met, entry = seen.find(batch)
    is_known, is_marked = known[batch.doc[met.first]], rows_among(marked, met) >= 0
    seen_counts = np.column_stack(
        [np.bincount(entry, counted, len(seen)) for counted in (is_marked, is_known)]
    )

    head_keys, word = np.unique(word_keys(batch), return_inverse=True)
    tokens = np.unique(heads(batch, marked)), np.flatnonzero(known[batch.doc])
    head_counts = np.column_stack(
        [np.bincount(word[batch.word[t]], minlength=len(head_keys)) for t in tokens]
    )
    return Proposer(lexicon, tagger, seen, seen_counts, head_keys, head_counts)


def _overlap(batch: Batch, spans: Spans, marked: Spans) -> np.ndarray:
    """Each span's best Jaccard index, in tokens, with a marked span that has the same head."""
    head = heads(batch, marked)
    span, at = members(offsets_of(np.bincount(head, minlength=len(batch.word))), heads(batch, spans))
    right = np.zeros(len(spans))
    for row, other in zip(span.tolist(), np.argsort(head, kind="stable")[at].tolist(), strict=True):
        a, b = set(spans[row : row + 1].tokens()[1]), set(marked[other : other + 1].tokens()[1])
        right[row] = max(right[row], len(a & b) / len(a | b))
    return right
