"""Builds the word lists that a detector uses to see through disguises and to tell languages apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from unbarb.text.lexicon import LONGEST_WORD, Lexicon
from unbarb.text.lookalikes import strip_decoration, transliterate_latin
from unbarb_training.data import languages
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
_ANY_WORD = re.compile(r"(?<![@#\w])[^\W\d_]+(?:'[^\W\d_]+)*\b")
_ENGLISH_SOURCES = ("spans", "reddit_clean", "model_labelled", "game_chat", "written_toxic", "technical")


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


def texts_by_language(corpus: Corpus, codes: Sequence[str]) -> dict[str, list[str]]:
    sources = {"en": _ENGLISH_SOURCES} | {code: languages.sources_of(code) for code in codes}
    return {
        code: [post.text for name in names for post in corpus.train(name)] for code, names in sources.items()
    }


def count_words(texts: Iterable[str]) -> Counter[str]:
    """In how many texts each word is, spelt as the reader spells it: without accents."""
    found = (set(_ANY_WORD.findall(text.lower().replace("’", "'"))) for text in texts)
    uses: Counter[str] = Counter()
    for word, count in Counter(word for words in found for word in words).items():
        if _is_plain(word):
            uses[transliterate_latin(strip_decoration(word))] += count
    return uses


def foreign_lexicon(corpus: Corpus, codes: Sequence[str]) -> Lexicon:
    """Marked words come first, as in English. Only Latin words can be unmasked."""
    posts = [post for code in codes for name in languages.sources_of(code) for post in corpus.train(name)]
    marked = count_words(post.text[mark.start : mark.end] for post in posts for mark in post.abuse or ())
    uses = count_words(post.text for post in posts)
    words = [word for word, count in uses.items() if word.isascii() and (count > 1 or marked[word])]
    return Lexicon(sorted(words, key=lambda word: (-(marked[word] ** 2 // uses[word]), -uses[word], word)))
