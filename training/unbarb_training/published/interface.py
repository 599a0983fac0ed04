"""What every published span system does: learn from a benchmark, then give each word a score."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from unbarb import Analysis, Span
from unbarb.detect.spans import join_spans
from unbarb.detect.tagger import LEXICON
from unbarb.errors import UnbarbError
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import Word, read_words
from unbarb_training.data.benchmarks import Benchmark, SpanPost
from unbarb_training.loop import make_batches
from unbarb_training.recipe import SpanRecipe

Row = TypeVar("Row")


class WordScores(NamedTuple):
    words: np.ndarray
    post: float | None = None  # a classifier's probability that the post is toxic


class SpanSystem(ABC):
    classifies_posts = False

    def __init__(self, recipe: SpanRecipe, run: Path) -> None:
        self.recipe = recipe
        self.run = run
        self.folder = run / "model"

    @abstractmethod
    def learn(self, benchmark: Benchmark) -> None:
        """Train, and save in `folder` all that `score_words` needs."""

    @abstractmethod
    def score_words(self, posts: Sequence[list[Word]]) -> list[WordScores]:
        """Higher is more toxic. The scale is the system's own."""

    def settle(self, threshold: float, benchmark: Benchmark) -> None:  # noqa: B027
        """Called once the threshold is known, for a system that stores it."""

    def analyze(self, texts: Sequence[str], threshold: float) -> list[Analysis]:
        """As `Detector.analyze_many` answers when every text is assumed to be toxic."""
        posts = [self.read(text) for text in texts]
        return [
            Analysis(scores.post or 0.0, True, {}, True, mark(text, words, scores.words, threshold))
            for text, words, scores in zip(texts, posts, self.score_words(posts), strict=True)
        ]

    def read(self, text: str) -> list[Word]:
        return read_words(text, self._lexicon)

    def word_shares(self, posts: Iterable[SpanPost]) -> list[tuple[list[Word], np.ndarray]]:
        """Each post's words, with the share of raters who marked any part of each."""
        return [
            (words, np.array([post.shares[word.start : word.end].max() for word in words], np.float32))
            for post in posts
            if (words := self.read(post.text))
        ]

    def post_labels(self, benchmark: Benchmark) -> list[tuple[list[Word], float]]:
        posts = benchmark.labelled_posts(self.recipe.mix, self.recipe.seed)
        if len({post.toxic for post in posts}) < 2:
            raise UnbarbError(f"The [mix] of {self.recipe.name} needs a toxic source and a clean one.")
        return [(words, post.toxic or 0.0) for post in posts if (words := self.read(post.text))]

    def batches(self, rows: Sequence[Row], length: Callable[[Row], int]) -> list[list[Row]]:
        rng, tokens = random.Random(self.recipe.seed), self.recipe.batch_tokens
        return [batch for _ in range(self.recipe.epochs) for batch in make_batches(rows, length, tokens, rng)]

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon.load(self.folder / LEXICON)


def mark(text: str, words: list[Word], scores: np.ndarray, threshold: float) -> list[Span]:
    return join_spans(text, words, scores >= threshold, scores)


def lower_forms(words: Iterable[Word]) -> list[str]:
    return [word.form.lower() for word in words]
