"""Gives words their accents back, for a model that reads the languages which use them."""

import unicodedata
from collections.abc import Sequence

import regex

from unbarb.text.words import Word

# One alphabet and no stretching. Anything else may be a disguise, which the reader has seen through.
_AS_SPELT = regex.compile(r"(?!.*(.)\1\1)(?:[A-Za-zÀ-ž'’]+|[А-яЁё]+)")
_LONGEST = 40


def with_accents(text: str, words: Sequence[Word]) -> list[Word]:
    """The same words at the same places."""
    return list(words) if text.isascii() else [_as_spelt(text, word) for word in words]


def _as_spelt(text: str, word: Word) -> Word:
    if not word.markable or word.end - word.start > _LONGEST:
        return word
    spelt = unicodedata.normalize("NFC", text[word.start : word.end])
    if spelt.isascii() or not _AS_SPELT.fullmatch(spelt, concurrent=False):
        return word
    return word._replace(form=spelt.replace("’", "'"))
