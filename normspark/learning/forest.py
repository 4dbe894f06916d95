"""Gradient-boosted trees: fitted by scikit-learn, kept as arrays, and run without it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from normspark.kernel import kernel

_BLOCK = 64  # rows that descend a tree together, so that their steps overlap in the processor


@dataclass(frozen=True, eq=False)
class Forest:
    """Each tree is padded to be complete: node n has children 2n and 2n + 1, and the root is node 1."""

    bias: float
    feature: np.ndarray  # tree, node
    threshold: np.ndarray  # tree, node: a greater value goes right
    leaf: np.ndarray  # tree, leaf

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        return self.bias + _sum_leaves(
            np.ascontiguousarray(rows, np.float32), self.feature, self.threshold, self.leaf
        )

    def probability(self, rows: np.ndarray) -> np.ndarray:
        return 1 / (1 + np.exp(-self.log_odds(rows)))


def train_forest(
    rows: np.ndarray,
    right: np.ndarray,
    weight: np.ndarray | None = None,
    *,
    trees: int = 150,
    depth: int = 5,
    rate: float = 0.08,
    min_leaf: int = 20,
    l2: float = 1.0,
    feature_share: float = 0.5,
    monotone: Sequence[int] | None = None,
) -> Forest:
    """Fit the chance that a row is right, by log loss. Values must be finite. Prediction costs trees × depth.

    `right` may hold fractions. `monotone` has +1 for a column with which the chance may only rise, -1 for one
    with which it may only fall, and otherwise 0.
    """
    from sklearn.ensemble import HistGradientBoostingClassifier

    right = np.asarray(right, np.float64)
    weight = np.ones(len(right)) if weight is None else weight
    ones, zeros = np.flatnonzero(right > 0), np.flatnonzero(right < 1)
    feature = np.zeros((trees if len(ones) and len(zeros) else 0, 1 << depth), np.uint16)
    threshold, leaf = np.full(feature.shape, np.inf, np.float32), np.zeros(feature.shape, np.float32)
    if not len(feature):
        return Forest(float(np.log((len(ones) + 1) / (len(zeros) + 1))), feature, threshold, leaf)

    weights = np.concatenate([(weight * right)[ones], (weight * (1 - right))[zeros]])
    fitted = HistGradientBoostingClassifier(
        learning_rate=rate,
        max_iter=trees,
        max_depth=depth,
        max_leaf_nodes=None,
        min_samples_leaf=min(min_leaf, len(right) // 20 + 1),
        l2_regularization=l2,
        max_features=feature_share,
        monotonic_cst=monotone,
        early_stopping=False,
        random_state=0,
    ).fit(
        np.asarray(rows, np.float32)[np.concatenate([ones, zeros])],
        np.repeat([1, 0], [len(ones), len(zeros)]),
        None if (weights == 1).all() else weights,
    )
    # scikit-learn has no public view of these trees; a test checks that ours predict what it does.
    for tree, (predictor,) in enumerate(fitted._predictors):
        _lay_out(predictor.nodes, 0, 1, feature[tree], threshold[tree], leaf[tree])
    return Forest(float(fitted._baseline_prediction.item()), feature, threshold, leaf)


def _lay_out(
    nodes: np.ndarray, source: int, node: int, feature: np.ndarray, threshold: np.ndarray, leaf: np.ndarray
) -> None:
    split = nodes[source]
    if split["is_leaf"]:
        while node < len(leaf):
            node *= 2  # below an early leaf, the infinite thresholds send every row left
        leaf[node - len(leaf)] = split["value"]
        return
    rounded = np.float32(split["num_threshold"])
    feature[node] = split["feature_idx"]
    threshold[node] = (
        rounded if rounded <= split["num_threshold"] else np.nextafter(rounded, np.float32(-np.inf))
    )
    _lay_out(nodes, split["left"], 2 * node, feature, threshold, leaf)
    _lay_out(nodes, split["right"], 2 * node + 1, feature, threshold, leaf)


@kernel
def _sum_leaves(rows: np.ndarray, feature: np.ndarray, threshold: np.ndarray, leaf: np.ndarray) -> np.ndarray:
    sums = np.zeros(len(rows))
    node, leaves = np.empty(_BLOCK, np.uint32), np.uint32(leaf.shape[1])
    for start in range(0, len(rows), _BLOCK):
        block, block_sums = rows[start : start + _BLOCK], sums[start : start + _BLOCK]
        for tree in range(len(leaf)):
            for row in range(len(block)):
                node[row] = 1
            while node[0] < leaves:
                for row in range(len(block)):
                    at = node[row]
                    node[row] = at + at + np.uint32(block[row, feature[tree, at]] > threshold[tree, at])
            for row in range(len(block)):
                block_sums[row] += leaf[tree, node[row] - leaves]
    return sums
