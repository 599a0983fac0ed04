"""Sends each part of a comment to the model that reads its language, and joins their answers."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from unbarb.detect.decision import joined
from unbarb.detect.engine import Engine
from unbarb.detect.languages import OtherLanguages
from unbarb.detect.results import Analysis
from unbarb.text.language import ENGLISH, spelt_words
from unbarb.text.words import Word, read_words


class Router:
    """Safe to call from several threads at once."""

    def __init__(self, english: Engine, others: OtherLanguages) -> None:
        self.english = english
        self._others = others

    @property
    def languages(self) -> list[str]:
        """The fallback runs where the tagger cannot, so it has no model for the others."""
        return [ENGLISH, *(self._others.codes if self.english.name == "onnx" else ())]

    def analyze(self, text: str, threshold: float, assume_toxic: bool) -> Analysis:
        words = read_words(text, self.english.lexicon)
        parts = self._others.finder.sort(text, words)
        if parts.keys() == {ENGLISH}:
            return self.english.judge(text, words, threshold, assume_toxic)
        foreign = [code for code in parts if code != ENGLISH and code in self.languages]
        found = self._judge_foreign(
            text, words, {code: parts[code] for code in foreign}, threshold, assume_toxic
        )
        # An English insult stands out even in a language that no model reads.
        if rest := sorted(word for code, part in parts.items() if code not in found for word in part):
            found[ENGLISH] = self.english.judge(text, rest, threshold, assume_toxic)
        language = max(parts, key=lambda code: sum(len(word.form) for word in spelt_words(text, parts[code])))
        return replace(
            joined(list(found.values()), threshold),
            english=language == ENGLISH,
            language=language,
            checked=parts.keys() <= found.keys() and all(part.checked for part in found.values()),
        )

    def _judge_foreign(
        self,
        text: str,
        words: Sequence[Word],
        parts: dict[str, Sequence[Word]],
        threshold: float,
        assume_toxic: bool,
    ) -> dict[str, Analysis]:
        if not parts or not (tagger := self._others.tagger):
            return {}
        # Its own word list sees through other disguises, so it may cut the text into other words.
        starts = [word.start for word in words]
        language_at = {word.start: code for code, part in parts.items() for word in part}
        own: dict[str | None, list[Word]] = {code: [] for code in (*parts, None)}
        for word in tagger.read_words(text):
            own[language_at.get(starts[max(0, bisect_right(starts, word.start) - 1)])].append(word)
        return {
            code: tagger.judge(text, own[code], threshold, assume_toxic, code, self.english.thresholds)
            for code in parts
        }
