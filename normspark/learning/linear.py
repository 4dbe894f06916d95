"""The gene paper's six linear learners, all from scikit-learn, for two classes and sparse features."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Learner = Literal["naive-bayes", "maxent", "perceptron", "mira", "averaged-perceptron", "averaged-mira"]

_EPOCHS = 10
_CALIBRATION_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Linear:
    """Log odds as a sum of weights."""

    weights: np.ndarray
    bias: float

    def margins(self, row: np.ndarray, column: np.ndarray, size: int) -> np.ndarray:
        """For `size` rows, given the row and the column of each feature that is present."""
        return np.bincount(row, self.weights[column], size) + self.bias


def train_linear(learner: Learner, rows: "csr_array", right: np.ndarray) -> Linear:
    """A positive margin is the learner's own decision for the positive class."""
    weights = np.zeros(rows.shape[1], np.float32)
    if right.all() or not right.any():
        return Linear(weights, 1.0 if right.any() else -1.0)
    seen = np.unique(rows.indices)  # smoothing must not count the columns that no feature hashes to
    fitted = _estimator(learner).fit(rows[:, seen], right)
    if learner == "naive-bayes":
        weights[seen] = np.diff(fitted.feature_log_prob_, axis=0)[0]
        return Linear(weights, np.diff(fitted.class_log_prior_).item())
    weights[seen] = fitted.coef_[0]
    return Linear(weights, fitted.intercept_.item())


def train_calibrated(learner: Learner, rows: "csr_array", right: np.ndarray, group: np.ndarray) -> Linear:
    """Margins rescaled into log odds (Platt, 1999), on some groups of rows that a first fit has not seen."""
    from sklearn.linear_model import LogisticRegression

    model, held_out = train_linear(learner, rows, right), group % _CALIBRATION_FOLDS == 0
    if len(np.unique(right[held_out])) < 2:
        return model
    first = train_linear(learner, rows[~held_out], right[~held_out])
    platt = LogisticRegression().fit((rows[held_out] @ first.weights + first.bias)[:, None], right[held_out])
    slope = platt.coef_.item()
    return Linear(model.weights * np.float32(slope), model.bias * slope + platt.intercept_.item())


def _estimator(learner: Learner) -> Any:
    from sklearn.linear_model import LogisticRegression, SGDClassifier
    from sklearn.naive_bayes import MultinomialNB

    if learner == "naive-bayes":
        return MultinomialNB()
    if learner == "maxent":
        return LogisticRegression(solver="liblinear", random_state=0)
    # With two classes, MIRA is the passive-aggressive update; a large eta0 leaves its step uncapped.
    loss, step, size = ("hinge", "pa1", 1e6) if learner.endswith("mira") else ("perceptron", "constant", 1.0)
    averaged = learner.startswith("averaged")
    return SGDClassifier(
        loss,
        penalty=None,
        learning_rate=step,
        eta0=size,
        average=averaged,
        max_iter=_EPOCHS,
        tol=None,
        random_state=0,
    )
