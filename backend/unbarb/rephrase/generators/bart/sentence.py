"""BART's rewrites of one sentence, made of its own words and of those that the lessons brought in."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import regex

from unbarb.rephrase.generators.bart.decoding import Ranking, decode, likeliest
from unbarb.rephrase.generators.bart.model import Bart
from unbarb.rephrase.generators.bart.reading import Sentence
from unbarb.rephrase.generators.bart.tokens import END, Speller

INSERTIONS = "insertions.txt"
_WORD = regex.compile(r"\w+(?:['’]\w+)*|[^\x00-\x7f\p{P}]")
_ARTICLE = regex.compile(r"(?<!\S)([Aa]n?) (\p{Lu}?\p{Ll}{2,})")
_VOWEL_SOUND = regex.compile(r"(?!uni[^nm]|u[bstr][aeiou]|eu|onc?e\b)[aeiou]|hon[eo]|hour|heir", regex.I)
_STUTTER = regex.compile(r"(?<![\w'’])([\w'’]+(?: [\w'’]+){0,5})\W{1,3}\1(?![\w'’])", regex.I)
_PUNCTUATION = ". , ! ? : ; - ' ’ a. a, a! a? a: a's a’s a’t"


def words_of(text: str) -> set[str]:
    """With each symbol as a word, since byte-level tokens can spell an emoji wrongly."""
    return set(_WORD.findall(text.casefold().replace("’", "'")))


def with_fitting_articles(rewrite: str, sentence: str) -> str:
    """The decoder has written "a" or "an" before it knows the next word. The writer's own pairs stay."""
    own = {pair[0] for pair in _ARTICLE.finditer(sentence.lower())}

    def fit(pair: regex.Match[str]) -> str:
        if pair[0].lower() in own:
            return pair[0]
        article, word = pair.groups()
        return f"{article[0]}{'n' * bool(_VOWEL_SOUND.match(word))} {word}"

    return _ARTICLE.sub(fit, rewrite)


def stutters(rewrite: str, sentence: str) -> bool:
    """Whether it says something twice in a row, where the writer did not."""
    return len(_STUTTER.findall(rewrite)) > len(_STUTTER.findall(sentence))


def insertable_tokens(speller: Speller, words: set[str]) -> set[int]:
    return {END} | speller.respellings(" ".join([_PUNCTUATION, *sorted(words)]))


class SentenceWriter:
    def __init__(self, bart: Bart, speller: Speller, insertions: Path) -> None:
        self._bart = bart
        self._speller = speller
        self._words = set(insertions.read_text(encoding="utf-8").split())
        self._tokens = sorted(insertable_tokens(speller, self._words))
        self._table = bart.embed(self._tokens)

    def rewrites(self, sentence: Sentence, margin: float) -> Iterator[tuple[str | None, float]]:
        """Likeliest first, each with its surprise in nats. None stands for one that invents or stutters."""
        vocabulary, table = self._choices(self._speller.respellings(sentence.text))

        def predict(output: tuple[int, ...]) -> list[Ranking]:
            if output not in sentence.passes:
                rows = self._bart.predict(sentence.verdict, output, table)
                sentence.passes[output] = [likeliest(row, vocabulary) for row in rows]
            return sentence.passes[output]

        known = self._words | words_of(sentence.text) | {"a", "an"}
        for decoded in decode(predict, self._speller.encode(sentence.text).ids, margin):
            rewrite = with_fitting_articles(self._speller.decode(decoded.token_ids), sentence.text)
            is_sound = words_of(rewrite) <= known and not stutters(rewrite, sentence.text)
            yield (rewrite if rewrite and is_sound else None), decoded.surprise

    def surprise(self, sentence: Sentence, wording: str) -> float:
        """That which `rewrites` would give the wording."""
        output = self._speller.encode(wording).ids
        vocabulary, table = self._choices(self._speller.respellings(sentence.text).union(output))
        rows = self._bart.predict(sentence.verdict, output, table)
        return -sum(
            float(row[vocabulary.index(token)]) for row, token in zip(rows, [*output, END], strict=True)
        )

    def _choices(self, own_tokens: set[int]) -> tuple[list[int], np.ndarray]:
        own = sorted(own_tokens.difference(self._tokens))
        return self._tokens + own, np.vstack([self._table, self._bart.embed(own)])
