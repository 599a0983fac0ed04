"""Fits the linear model that votes beside the detector's network."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix, diags
from sklearn.linear_model import LogisticRegression

from unbarb.detect.bag import FEATURES, Bag, features_of

_SMOOTHING = 2
_LEAST_SCALE = 0.3
_SLACK = 4.0


def fit_bag(token_ids: Sequence[np.ndarray], targets: np.ndarray, share: float) -> Bag:
    """A feature that leans to one side is held back less, as in Wang and Manning's NBSVM (2012)."""
    features = list(map(features_of, token_ids))
    counts = np.array(list(map(len, features)))
    present = csr_matrix(
        (np.ones(counts.sum()), np.concatenate(features), [0, *counts.cumsum()]), (len(features), FEATURES)
    )
    toxic = targets >= 0.5
    in_toxic, in_clean = (np.ravel(present[side].sum(axis=0)) + _SMOOTHING for side in (toxic, ~toxic))
    scales = _LEAST_SCALE + np.abs(np.log(in_toxic / in_toxic.sum() * in_clean.sum() / in_clean))
    sureness = 0.3 + 1.4 * np.abs(targets - 0.5)
    model = LogisticRegression(C=_SLACK, solver="liblinear", dual=True, random_state=0)
    model.fit(diags(counts**-0.5) @ present @ diags(scales), toxic, sureness)
    return Bag(model.coef_[0] * scales, float(model.intercept_[0]), share)
