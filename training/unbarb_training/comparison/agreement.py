"""What the raters' data is like: how far they agree, and how many spans a post has."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np

from unbarb_training.comparison.results import Row
from unbarb_training.data.benchmarks import load_majority
from unbarb_training.data.spans import load_ratings, load_semeval, runs_of


def cohens_kappa(first: np.ndarray, second: np.ndarray) -> float:
    """Over one post's characters. Raters who both mark nothing agree fully."""
    by_chance = first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean())
    return 1.0 if by_chance == 1 else float(((first == second).mean() - by_chance) / (1 - by_chance))


def agreement(data: Path) -> Iterator[Row]:
    """κ is averaged over the pairs of a post's raters, and then over posts."""
    votes = [post.votes() for post in load_ratings(data) if len(post.raters) > 1 and post.text]
    kappas = np.array([np.mean([cohens_kappa(*pair) for pair in combinations(post, 2)]) for post in votes])
    marking = np.array([post.any(axis=1).mean() for post in votes])
    subsets = {
        "all posts": marking >= 0,
        "five raters or more": np.array([len(post) >= 5 for post in votes]),
        "most raters marked a span": marking > 0.5,
        "every rater marked a span": marking == 1,
    }
    for name, chosen in subsets.items():
        if chosen.any():
            yield {"subset": name, "posts": str(chosen.sum()), "kappa": f"{kappas[chosen].mean():.2f}"}


def span_counts(data: Path) -> Iterator[Row]:
    """The share of posts by their number of dense spans, which are unbroken runs of gold characters."""
    golds = {
        "raters' majority": [post.gold for post in load_majority(data)],
        **{
            f"SemEval {split}": [post.gold() for post in load_semeval(data, split)]
            for split in ("train", "test")
        },
    }
    for name, gold in golds.items():
        shares = np.bincount([min(3, len(runs_of(offsets))) for offsets in gold], minlength=4) / len(gold)
        columns = zip(("empty", "one", "two", "more"), shares, strict=True)
        yield {
            "gold": name,
            "posts": str(len(gold)),
            **{count: f"{100 * share:.1f}" for count, share in columns},
        }
