"""A linear model of a window's tokens and token pairs. It has read more comments than the network has,
and errs in other places, so the two vote together."""

from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from typing import Self

import numpy as np

FEATURES = 2**18
_FIRST_PAIR = 2**16  # Single tokens have the places before it.
_PAIR_MIXER = 40_503


def features_of(token_ids: np.ndarray) -> np.ndarray:
    return np.unique(_features_in_order(token_ids))


def _features_in_order(token_ids: np.ndarray) -> np.ndarray:
    """Each token's feature, followed by that of its pair with the next."""
    features = np.empty(2 * len(token_ids) - 1, np.int64)
    features[::2] = token_ids % _FIRST_PAIR
    features[1::2] = (token_ids[:-1] * _PAIR_MIXER + token_ids[1:]) % (FEATURES - _FIRST_PAIR) + _FIRST_PAIR
    return features


@dataclass(frozen=True)
class Bag:
    weights: np.ndarray
    bias: float
    share: float  # of the vote

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["weights"].astype(np.float32), float(saved["bias"]), float(saved["share"]))

    def save(self, path: Path) -> None:
        np.savez(path, weights=self.weights.astype(np.float16), bias=self.bias, share=self.share)

    def logit(self, token_ids: np.ndarray) -> float:
        features = features_of(token_ids)
        return float(self.weights[features].sum()) / sqrt(len(features)) + self.bias

    def worst_passage(self, token_ids: np.ndarray, tokens: int) -> float:
        """The highest logit of so many tokens in a row."""
        totals = self.weights[_features_in_order(token_ids)].cumsum()[::2]
        return float((totals[tokens:] - totals[:-tokens]).max(initial=-np.inf)) / sqrt(2 * tokens) + self.bias
