"""A post as a tagger learns from it: words, and a target for each head. NaN means "not known"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from unbarb.detect.results import CATEGORIES
from unbarb.text.accents import with_accents
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import Word, read_words
from unbarb_training.data.post import Mark, Post
from unbarb_training.data.swearing import OBSCENITY, RUDE_WORD

# The columns of a word's targets.
WHERE, ABUSE, KINDS = 0, 1, slice(2, None)
WORD_TARGETS = 2 + len(CATEGORIES)
# A word's target mixes the gold label with the share of raters whose spans hold it, which is less noisy.
_GOLD_WEIGHT = 0.55
# One rater in three is enough to call a word abusive, unless they marked half the sentence.
_UNION_GAIN = 2.0
_LONGEST_TIGHT_MARK = 30
_CIVIL_BELOW = 0.1
# Swearing in an attack is still swearing, but the attack is to be named first.
_SWEARING_IN_AN_ATTACK = 0.85


@dataclass(frozen=True)
class Example:
    words: list[Word]
    toxic: float
    categories: np.ndarray
    word_targets: np.ndarray


def make_example(post: Post, lexicon: Lexicon, accents: bool = False) -> Example:
    words = read_words(post.text, lexicon)
    words = with_accents(post.text, words) if accents else words
    targets = np.full((len(words), WORD_TARGETS), np.nan, dtype=np.float32)
    # One rater's span is too noisy a guide to what most would mark.
    if words and post.marks and post.raters != 1:
        shares, gold = _shares(post.text, words, post.marks), post.gold()
        agreed = np.array([not gold.isdisjoint(range(word.start, word.end)) for word in words])
        targets[:, WHERE] = _GOLD_WEIGHT * agreed + (1 - _GOLD_WEIGHT) * shares.sum(axis=1).clip(max=1)
        tight = _shares(post.text, words, (m for m in post.marks if m.end - m.start <= _LONGEST_TIGHT_MARK))
        union = (_UNION_GAIN * tight.sum(axis=1)).clip(max=1)
        targets[:, ABUSE] = np.where((union == 0) & shares.any(axis=1), np.nan, union)
        targets[:, KINDS] = _kinds(shares)
    if words and post.abuse:
        shares = _shares(post.text, words, post.abuse)
        targets[:, ABUSE], targets[:, KINDS] = shares.any(axis=1), _kinds(shares)
    for index in np.flatnonzero(targets[:, ABUSE] < 0.5):
        if RUDE_WORD.search(words[index].form):  # Labellers often stop at the worst word.
            targets[index, ABUSE] = np.nan
    return Example(words, np.nan if post.toxic is None else post.toxic, _categories(post), targets)


def _shares(text: str, words: Sequence[Word], marks: Iterable[Mark]) -> np.ndarray:
    """The weight of the marks on each word, by category. The last column is for marks with none."""
    shares = np.zeros((len(text), len(CATEGORIES) + 1))
    for start, end, weight, category in marks:
        shares[start:end, CATEGORIES.index(category) if category else -1] += weight
    return np.array([shares[word.start : word.end].mean(axis=0) for word in words])


def _kinds(shares: np.ndarray) -> np.ndarray:
    totals = shares[:, :-1].sum(axis=1, keepdims=True)
    return shares[:, :-1] / np.where(totals > 0, totals, np.nan)


def _categories(post: Post) -> np.ndarray:
    civil = post.toxic is not None and post.toxic < _CIVIL_BELOW
    known = (dict.fromkeys(CATEGORIES, 0.0) if civil else {}) | post.categories
    if OBSCENITY.search(post.text):
        known["profanity"] = 1.0
    attack = max((chance for name, chance in known.items() if name != "profanity"), default=post.toxic or 0)
    if "profanity" in known and attack >= 0.5:
        known["profanity"] = min(known["profanity"], _SWEARING_IN_AN_ATTACK * attack)
    return np.array([known.get(name, np.nan) for name in CATEGORIES], dtype=np.float32)
