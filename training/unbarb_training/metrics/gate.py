"""Measures of the "is it toxic" decision."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

# The share of clean news comments that each sensitivity may flag. News raters call many sneers clean, so
# the tighter limit is on plainly civil text.
FALSE_ALARM_TARGETS = {"low": 0.01, "medium": 0.03, "high": 0.07}
PLAIN_FALSE_ALARM_LIMITS = {"low": 0.003, "medium": 0.0095, "high": 0.025}


def threshold_for(clean_scores: np.ndarray, false_alarms: float) -> float:
    """The lowest threshold that flags no more than that share of the clean scores."""
    ranked = np.sort(clean_scores)[::-1]
    return round(float(ranked[int(false_alarms * len(ranked))]) + 1e-6, 6)


def set_thresholds(clean_news: np.ndarray, plainly_civil: np.ndarray) -> dict[str, float]:
    """For each sensitivity, the lowest threshold that keeps to both of its limits on false alarms."""
    return {
        name: max(
            threshold_for(clean_news, FALSE_ALARM_TARGETS[name]),
            threshold_for(plainly_civil, limit) if len(plainly_civil) else 0,
        )
        for name, limit in PLAIN_FALSE_ALARM_LIMITS.items()
    }


def cross_fitted_flags(scores: np.ndarray, toxic: np.ndarray, is_news: np.ndarray) -> dict[str, np.ndarray]:
    """By sensitivity, each comment's flag under thresholds that were set without it."""
    flags = {name: np.zeros(len(scores), dtype=bool) for name in FALSE_ALARM_TARGETS}
    for fitting, held in _folds().split(scores, toxic):
        clean = fitting[~toxic[fitting]]
        thresholds = set_thresholds(scores[clean[is_news[clean]]], scores[clean[~is_news[clean]]])
        for name, threshold in thresholds.items():
            flags[name][held] = scores[held] >= threshold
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
