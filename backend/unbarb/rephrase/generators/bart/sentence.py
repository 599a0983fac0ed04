"""BART's rewrites of one sentence, made of its own words and of those that the lessons brought in."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import regex

from unbarb.rephrase.generators.bart.decoding import decode
from unbarb.rephrase.generators.bart.model import Bart, Verdict
from unbarb.rephrase.generators.bart.tokens import END, Speller

INSERTIONS = "insertions.txt"
_WORD = regex.compile(r"\w+(?:['’]\w+)*|[^\x00-\x7f\p{P}]")
_ARTICLE = regex.compile(r"(?<!\S)([Aa]n?) (\p{Lu}?\p{Ll}{2,})")
_VOWEL_SOUND = regex.compile(r"(?!uni[^nm]|u[bstr][aeiou]|eu|onc?e\b)[aeiou]|hon[eo]|hour|heir", regex.I)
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


def insertable_tokens(speller: Speller, words: set[str]) -> set[int]:
    return {END} | speller.respellings(" ".join([_PUNCTUATION, *sorted(words)]))


class SentenceWriter:
    def __init__(self, bart: Bart, speller: Speller, insertions: Path) -> None:
        self._bart = bart
        self._speller = speller
        self._words = set(insertions.read_text(encoding="utf-8").split())
        self._tokens = sorted(insertable_tokens(speller, self._words))
        self._table = bart.embed(self._tokens)

    def rewrites(self, sentence: str, verdict: Verdict, margin: float) -> Iterator[tuple[str | None, float]]:
        """Likeliest first, each with its surprise in nats. None stands for one that invents a word."""
        own = sorted(self._speller.respellings(sentence).difference(self._tokens))
        own_table = self._bart.embed(own)

        def predict(output: list[int], settled: int) -> np.ndarray:
            hidden = self._bart.predict(verdict, output)[settled:]
            logits = np.hstack([hidden @ self._table.T, hidden @ own_table.T])
            logits -= logits.max(axis=1, keepdims=True)
            return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

        known = self._words | words_of(sentence) | {"a", "an"}
        for decoded in decode(predict, self._tokens + own, self._speller.encode(sentence).ids, margin):
            rewrite = with_fitting_articles(self._speller.decode(decoded.token_ids), sentence)
            yield (rewrite if rewrite and words_of(rewrite) <= known else None), decoded.surprise
