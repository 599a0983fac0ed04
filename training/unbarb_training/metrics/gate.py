"""Measures of the "is it toxic" decision."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

# The share of clean news comments that each sensitivity is set to flag.
FALSE_ALARM_TARGETS = {"low": 0.005, "medium": 0.016, "high": 0.05}


def threshold_for(clean_scores: np.ndarray, false_alarms: float) -> float:
    """The lowest threshold that flags no more than that share of the clean scores."""
    ranked = np.sort(clean_scores)[::-1]
    return round(float(ranked[int(false_alarms * len(ranked))]) + 1e-6, 6)


def cross_fitted_flags(scores: np.ndarray, toxic: np.ndarray, false_alarms: float) -> np.ndarray:
    """Flag each comment by a threshold that was set without it."""
    flags = np.zeros(len(scores), dtype=bool)
    for fitting, held in _folds().split(scores, toxic):
        flags[held] = scores[held] >= threshold_for(scores[fitting][~toxic[fitting]], false_alarms)
    return flags


def fit_calibration(logits: np.ndarray, toxic: np.ndarray) -> tuple[float, float]:
    """Platt scaling's scale and bias."""
    fitted = _platt().fit(logits[:, None], toxic)
    return float(fitted.coef_[0, 0]), float(fitted.intercept_[0])


def cross_fitted_scores(scores: np.ndarray, toxic: np.ndarray) -> np.ndarray:
    """Each score under a calibration that was fitted without it."""
    clipped = scores.clip(1e-6, 1 - 1e-6)
    logits = np.log(clipped / (1 - clipped))[:, None]
    return cross_val_predict(_platt(), logits, toxic, cv=_folds(), method="predict_proba")[:, 1]


def calibration_error(scores: np.ndarray, toxic: np.ndarray, bins: int = 10) -> float:
    """The mean gap between the score and the share that is toxic, over equal-width bins."""
    gaps = np.bincount(np.minimum(scores * bins, bins - 1).astype(int), weights=scores - toxic)
    return float(np.abs(gaps).sum() / len(scores))


def _platt() -> LogisticRegression:
    return LogisticRegression(C=100)


def _folds() -> StratifiedKFold:
    return StratifiedKFold(5, shuffle=True, random_state=0)
