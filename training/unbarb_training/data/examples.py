"""A post as a tagger learns from it: words, and a target for each head. NaN means "not known"."""

from dataclasses import dataclass

import numpy as np

from unbarb.detect.results import CATEGORIES
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import Word, read_words
from unbarb_training.data.post import Post

# A word's target mixes the gold label with the share of raters whose spans hold it, which is less noisy.
_GOLD_WEIGHT = 0.55


@dataclass(frozen=True)
class Example:
    words: list[Word]
    toxic: float
    where: np.ndarray  # a word
    word_categories: np.ndarray  # a word and category
    categories: np.ndarray


def make_example(post: Post, lexicon: Lexicon) -> Example:
    words = read_words(post.text, lexicon)
    where = np.full(len(words), np.nan)
    word_categories = np.full((len(words), len(CATEGORIES)), np.nan)
    # One rater's span is too noisy a guide to what most would mark.
    if post.marks and post.raters != 1:
        gold, shares = post.gold(), np.zeros((len(post.text), len(CATEGORIES) + 1))
        for start, end, weight, category in post.marks:
            shares[start:end, CATEGORIES.index(category) if category else -1] += weight
        for index, word in enumerate(words):
            by_category = shares[word.start : word.end].mean(axis=0)
            agreed = not gold.isdisjoint(range(word.start, word.end))
            where[index] = _GOLD_WEIGHT * agreed + (1 - _GOLD_WEIGHT) * min(1.0, by_category.sum())
            if by_category[:-1].sum() > 0:
                word_categories[index] = by_category[:-1] / by_category[:-1].sum()
    categories = np.array(
        [post.categories.get(name, 0.0 if post.categories else np.nan) for name in CATEGORIES]
    )
    return Example(words, np.nan if post.toxic is None else post.toxic, where, word_categories, categories)
