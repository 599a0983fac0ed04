from math import sqrt

import numpy as np
import pytest

from unbarb.detect.bag import FEATURES, Bag

RUDE, CIVIL = 7, 8


@pytest.fixture
def bag():
    weights = np.zeros(FEATURES, np.float32)
    weights[[RUDE, CIVIL]] = 10, -1
    return Bag(weights, bias=-0.5, share=0.3)


@pytest.mark.parametrize("place", [1, 20, 39])
def test_the_worst_passage_is_the_same_wherever_it_stands(bag, place):
    token_ids = np.full(40, CIVIL)
    token_ids[place] = RUDE
    assert bag.worst_passage(token_ids, 4) == pytest.approx((10 - 3) / sqrt(8) - 0.5)


def test_a_window_no_longer_than_a_passage_has_none(bag):
    assert bag.worst_passage(np.full(4, RUDE), 4) == -np.inf
