"""LIME: how much each word of a passage adds to the SVM's margin.

The samples and the kernel are those of lime's text explainer. That class builds and re-reads a string for
every sample, so the samples are scored here as one matrix, and lime fits the local model to them.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from lime.lime_base import LimeBase
from sklearn.linear_model import Ridge

from unbarb.detect.fallback_svm import Svm

_SAMPLES = 500
_KERNEL_WIDTH = 25
# lime's default of 1 would shrink a one-word sentence's weight to a tenth.
_RIDGE_PENALTY = 0.01


def explain(svm: Svm, forms: Sequence[str]) -> np.ndarray:
    """A weight for each of `forms`. The same passage always gets the same weights."""
    distinct = list(dict.fromkeys(forms))
    kept, distances = _samples(len(distinct))
    _, explanation, *_ = LimeBase(_kernel).explain_instance_with_data(
        kept.astype(float),
        svm.margins_keeping(forms, distinct, kept)[:, None],
        distances,
        label=0,
        num_features=len(distinct),
        feature_selection="none",
        model_regressor=Ridge(alpha=_RIDGE_PENALTY),
    )
    weights = {distinct[index]: weight for index, weight in explanation}
    return np.array([weights[form] for form in forms])


@lru_cache(maxsize=64)
def _samples(word_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Which words each sample keeps, and its cosine distance from the first sample, which keeps them all."""
    # Unlike NumPy's newer generators, this one promises the same stream in every release.
    random = np.random.RandomState(0)
    blanked = random.randint(1, word_count + 1, (_SAMPLES, 1))
    kept = random.rand(_SAMPLES, word_count).argsort(axis=1) >= blanked
    kept[0] = True
    return kept, 100 * (1 - np.sqrt(kept.mean(axis=1)))


def _kernel(distances: np.ndarray) -> np.ndarray:
    return np.sqrt(np.exp(-((distances / _KERNEL_WIDTH) ** 2)))
