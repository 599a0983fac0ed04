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
    pairs = (token_ids[:-1] * _PAIR_MIXER + token_ids[1:]) % (FEATURES - _FIRST_PAIR)
    return np.unique(np.concatenate([token_ids % _FIRST_PAIR, pairs + _FIRST_PAIR]))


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
