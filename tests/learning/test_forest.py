import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from normspark.learning.forest import train_forest


def test_predicts_what_scikit_learn_does(monkeypatch):
    fitted, fit = [], HistGradientBoostingClassifier.fit
    monkeypatch.setattr(
        HistGradientBoostingClassifier, "fit", lambda *args: fitted.append(fit(*args)) or fitted[0]
    )
    rows = np.random.default_rng(0).normal(size=(700, 4)).astype(np.float32)
    forest = train_forest(rows[:500], rows[:500, 0] * rows[:500, 1] > 0, trees=20)
    assert forest.probability(rows) == pytest.approx(fitted[0].predict_proba(rows)[:, 1], abs=1e-6)


def test_fractional_targets_are_probabilities():
    forest = train_forest(np.repeat([[0.0], [1.0]], 50, axis=0), np.repeat([0.2, 0.9], 50))
    assert forest.probability(np.array([[0.0], [1.0]])) == pytest.approx([0.2, 0.9], abs=0.01)


def test_one_class_gives_a_smoothed_constant():
    assert train_forest(np.zeros((8, 2)), np.ones(8)).probability(np.ones((1, 2))) == pytest.approx([0.9])
