"""The regression at the heart of CONTES: from a mention's vector to its concept's ancestor vector."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from normspark.concepts.hierarchy import Hierarchy


def ancestor_vectors(hierarchy: Hierarchy, decay: float) -> sparse.csr_array:
    """A row per concept, with `decay ** d` on its ancestor at distance d. The paper's decay is 1."""
    entries = decay ** hierarchy.distances.astype(float), hierarchy.ancestors, hierarchy.offsets
    return sparse.csr_array(entries, shape=(len(hierarchy), len(hierarchy)))


def fit_projection(
    mentions: np.ndarray, concept: np.ndarray, targets: sparse.csr_array, penalty: float = 0.0
) -> np.ndarray:
    """The W that minimises |[X 1] W - Y|² + penalty |W|², where Y has the concepts' rows of `targets`.

    The intercept, W's last row, is not penalised. With no penalty this is ordinary least squares.
    """
    mean = mentions.mean(axis=0, dtype=np.float64)
    centred, wanted = mentions - mean, targets[concept]
    gram = centred.T @ centred + penalty * np.eye(len(mean))
    slopes = np.linalg.pinv(gram, rcond=1e-12, hermitian=True) @ (wanted.T @ centred).T
    return np.vstack([slopes, wanted.mean(axis=0) - mean @ slopes])


def fold_concepts(projection: np.ndarray, targets: sparse.csr_array) -> np.ndarray:
    """A row per concept whose dot product with [x 1] is |[x 1] W| times the cosine of the paper."""
    return normalize(targets) @ projection.T
