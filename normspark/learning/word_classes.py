"""Clusters of word vectors, which let a linear model treat an unseen word like its neighbours."""

from dataclasses import dataclass

import numpy as np

from normspark.arrays import positions
from normspark.embeddings.vectors import WordVectors
from normspark.text.batch import Batch
from normspark.text.preprocess import Normalisation, normalise
from normspark.text.words import string_keys

CLUSTER_COUNTS = (40, 120, 400, 1200)
_FITTED_TERMS = 30_000
_MIN_COUNT = 3  # a rarer word's vector is mostly its random start


@dataclass(frozen=True, eq=False)
class WordClasses:
    """Per term: its cluster at each granularity, coarse to fine, then its log frequency. 0 is unknown."""

    normalisation: Normalisation
    keys: np.ndarray
    classes: np.ndarray  # a row per key, then one for unknown words

    def of(self, batch: Batch) -> np.ndarray:
        """A row for each of the batch's words."""
        words = batch.words
        keys = (
            words.key
            if self.normalisation == "none"
            else string_keys(normalise(words.folded, self.normalisation))
        )
        return self.classes[positions(self.keys, keys)]


def word_classes(vectors: WordVectors | None) -> WordClasses:
    """Cluster the vectors by k-means. With no vectors, every word is unknown."""
    if vectors is None:
        return WordClasses("none", np.empty(0, np.uint64), np.zeros((1, len(CLUSTER_COUNTS) + 1), np.int16))
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import normalize

    counts = vectors.counts[vectors.key_row]
    known = np.flatnonzero(counts >= min(_MIN_COUNT, counts.max()))
    unit = normalize(vectors.vectors[vectors.key_row[known]] - vectors.vectors[:_FITTED_TERMS].mean(axis=0))
    frequent = unit[np.argsort(-counts[known], kind="stable")[:_FITTED_TERMS]]
    classes = np.zeros((len(known) + 1, len(CLUSTER_COUNTS) + 1), np.int16)
    for column, count in enumerate(CLUSTER_COUNTS):
        means = KMeans(
            min(count, len(frequent) // 4 + 1), init="random", n_init=1, max_iter=10, random_state=column
        )
        classes[:-1, column] = means.fit(frequent).predict(unit) + 1
    classes[:-1, -1] = np.clip(np.log(counts[known] / counts.sum()) + 17, 1, None)
    return WordClasses(vectors.preprocessor.normalisation, vectors.keys[known], classes)
