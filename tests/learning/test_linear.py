from typing import get_args

import numpy as np
import pytest
from scipy.sparse import csr_array

from normspark.learning.linear import Learner, train_calibrated, train_linear


def examples(noise):
    """Column 0 says yes and column 1 says no, except in a `noise` share of rows. The others say nothing."""
    random = np.random.default_rng(0)
    present = random.random((1000, 12)) < 0.3
    present[:, 1] = ~present[:, 0]
    return csr_array(present * 1.0), present[:, 0] ^ (random.random(1000) < noise)


@pytest.mark.parametrize("learner", get_args(Learner))
def test_each_learner_separates_what_can_be(learner):
    rows, right = examples(noise=0)
    assert ((train_linear(learner, rows, right).margins(*rows.nonzero(), 1000) > 0) == right).all()


def test_calibrated_margins_are_log_odds():
    rows, right = examples(noise=0.2)
    margins = train_calibrated("averaged-perceptron", rows, right, np.arange(1000)).margins(
        *rows.nonzero(), 1000
    )
    assert np.mean(1 / (1 + np.exp(-margins))) == pytest.approx(right.mean(), abs=0.06)
