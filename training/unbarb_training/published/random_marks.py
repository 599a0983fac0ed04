"""RAND: every word draws a number from 0 up to 1."""

from collections.abc import Sequence

import numpy as np

from unbarb.text.words import Word
from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.published.interface import SpanSystem, WordScores


class RandomMarks(SpanSystem):
    def learn(self, benchmark: Benchmark) -> None:
        """Chance has nothing to learn."""

    def score_words(self, posts: Sequence[list[Word]]) -> list[WordScores]:
        rng = np.random.default_rng(self.recipe.seed)
        return [WordScores(rng.random(len(words))) for words in posts]
