"""Builds the word list that a detector uses to see through disguises and to recognise English."""

import re
from collections import Counter
from collections.abc import Iterable

from unbarb.text.lexicon import LONGEST_WORD, Lexicon
from unbarb_training.data.corpus import Corpus

_WORD = re.compile(r"\b[a-z]+(?:'[a-z]+)?\b")
_STRETCHED = re.compile(r"(.)\1\1")
_SOURCES = (
    "spans",
    "news_unlabelled",
    "wikipedia_clean",
    "wikipedia_toxic",
    "reddit_clean",
    "hatexplain_hate",
)
_FEWEST_POSTS = 5


def common_words(texts: Iterable[str]) -> Lexicon:
    """A word list that rests on no label."""
    uses = Counter(word for text in texts for word in set(_WORD.findall(text.lower())))
    words = (word for word, count in uses.items() if count > 1 and _is_plain(word))
    return Lexicon(sorted(words, key=lambda word: (-uses[word], word)))


def _is_plain(word: str) -> bool:
    return len(word) <= LONGEST_WORD and not _STRETCHED.search(word)


def build_lexicon(corpus: Corpus) -> Lexicon:
    """Words that raters marked come first, since those are the ones that people disguise."""
    posts = (post for name in _SOURCES for post in corpus.train(name))
    uses = Counter(word for post in posts for word in set(_WORD.findall(post.text.lower())))
    marked: Counter[str] = Counter()
    for post in corpus.train("spans"):
        marked.update(post.text[mark.start : mark.end].strip().lower() for mark in post.marks or ())
    marked.update(
        word
        for post in corpus.train("paradetox_toxic")
        for word in _WORD.findall(post.text)
        if marked[word] > 2
    )
    words = [
        word
        for word, count in uses.items()
        if count >= _FEWEST_POSTS - 2 * (marked[word] > 1) and _is_plain(word)
    ]
    return Lexicon(sorted(words, key=lambda word: (-(marked[word] ** 2) // uses[word], -uses[word], word)))
