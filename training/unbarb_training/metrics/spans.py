"""SemEval-2021 Task 5's measure: per post, F1 between sets of character offsets, averaged over posts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unbarb import Analysis


class Estimate(NamedTuple):
    """A mean with its 95% bootstrap interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{100 * self.mean:.2f} ({100 * self.low:.1f}-{100 * self.high:.1f})"


class SpanScores(NamedTuple):
    f1: Estimate
    precision: Estimate
    recall: Estimate


def marked_offsets(analysis: Analysis) -> set[int]:
    return {offset for span in analysis.spans for offset in range(span.start, span.end)}


def post_scores(predicted: set[int], gold: set[int]) -> tuple[float, float, float]:
    """F1, precision and recall. Two empty sets score 1, and one empty set 0."""
    if not predicted or not gold:
        return (float(predicted == gold),) * 3
    shared = len(predicted & gold)
    return 2 * shared / (len(predicted) + len(gold)), shared / len(predicted), shared / len(gold)


def bootstrap(values: Sequence[float] | np.ndarray, resamples: int = 1000) -> Estimate:
    means = np.random.default_rng(0).choice(values, (resamples, len(values))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return Estimate(float(np.mean(values)), float(low), float(high))


def span_scores(predicted: Sequence[set[int]], gold: Sequence[set[int]]) -> SpanScores:
    scores = np.array([post_scores(*pair) for pair in zip(predicted, gold, strict=True)])
    return SpanScores(*map(bootstrap, scores.T))
