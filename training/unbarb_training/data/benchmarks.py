"""The splits on which the published span systems are trained and compared."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from unbarb_training.data.corpus import Corpus
from unbarb_training.data.files import read_rows
from unbarb_training.data.leaks import LeakFilter, filter_of_test_sets
from unbarb_training.data.post import Post
from unbarb_training.data.spans import load_ratings, load_semeval

OWN_POSTS = "benchmark"  # in a recipe's mix: the benchmark's training posts, without their spans


class SpanPost(NamedTuple):
    text: str
    shares: np.ndarray  # a character: the share of raters who marked it

    @property
    def gold(self) -> set[int]:
        return set(np.flatnonzero(self.shares > 0.5).tolist())


@dataclass(frozen=True)
class Benchmark:
    name: str
    corpus: Corpus
    train: list[SpanPost]
    dev: list[SpanPost]
    test: list[SpanPost]

    def labelled_posts(self, mix: dict[str, int], seed: int) -> list[Post]:
        """Posts that are labelled toxic or clean as a whole, and carry no span."""
        reserved = LeakFilter(post.text for post in (*self.dev, *self.test))
        drawn = []
        for name, most in mix.items():
            own = [Post(post.text, 1.0) for post in self.train]
            source = own if name == OWN_POSTS else self.corpus.train(name)
            random.Random(f"{seed} {name}").shuffle(source)
            allowed = (post for post in source if post.toxic is not None and reserved.allows(post.text))
            drawn += [
                Post(p.text, float((p.toxic or 0) >= 0.5)) for _, p in zip(range(most), allowed, strict=False)
            ]
        return drawn


def load_benchmark(name: str, corpus: Corpus) -> Benchmark:
    """`semeval`, or `raters-N` for the random split with seed N."""
    if name == "semeval":
        train = corpus.admit(load_semeval(corpus.data, "train"))
        parts = train, corpus.dev("spans"), load_semeval(corpus.data, "test")
        return Benchmark(name, corpus, *([_with_gold(post) for post in part] for part in parts))

    posts = load_majority(corpus.data)
    random.Random(int(name.removeprefix("raters-"))).shuffle(posts)
    tenth = len(posts) // 10
    test, reserved = posts[:tenth], filter_of_test_sets(corpus.data)
    reserved.reserve(post.text for post in test)
    dev = [post for post in posts[tenth : 2 * tenth] if reserved.allows(post.text)]
    reserved.reserve(post.text for post in dev)
    return Benchmark(name, corpus, [p for p in posts[2 * tenth :] if reserved.allows(p.text)], dev, test)


def load_majority(data: Path) -> list[SpanPost]:
    """Every rater has a vote on each character, those who marked nothing too."""
    return [
        SpanPost(post.text, post.votes().sum(axis=0) / max(1, len(post.raters)))
        for post in load_ratings(data)
    ]


def clean_test_comments(data: Path) -> list[str]:
    rows = read_rows(data, "eval/civil_comments_natural.jsonl.gz")
    return [row["text"] for row in rows if not row["label"]]


def _with_gold(post: Post) -> SpanPost:
    shares = np.zeros(len(post.text))
    shares[list(post.gold())] = 1
    return SpanPost(post.text, shares)
