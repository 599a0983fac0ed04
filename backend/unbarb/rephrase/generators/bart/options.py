"""What can be done with one sentence, and how likely each option is to pass with a reader."""

from collections.abc import Iterator
from itertools import islice
from math import log, log1p
from typing import NamedTuple

import numpy as np

from unbarb.rephrase.edits import edits_between
from unbarb.rephrase.facts import Facts
from unbarb.rephrase.generators.bart.choosing import Choosing, chance
from unbarb.rephrase.generators.bart.model import Bart, Verdict
from unbarb.rephrase.generators.bart.sentence import SentenceWriter, words_of
from unbarb.rephrase.generators.bart.tokens import Speller, pack_windows
from unbarb.rephrase.generators.interface import Refused
from unbarb.rephrase.judge import Judge
from unbarb.rephrase.results import Range

_SUREST = 0.99


class Sentence(NamedTuple):
    passage: Range
    text: str
    verdict: Verdict


class Option(NamedTuple):
    chance: float  # 0 if the detector would flag it
    text: str  # empty to drop the sentence


class Options:
    def __init__(
        self, bart: Bart, speller: Speller, writer: SentenceWriter, judge: Judge, choosing: Choosing
    ) -> None:
        self._bart = bart
        self._speller = speller
        self._writer = writer
        self._judge = judge
        self._choosing = choosing

    def best(self, sentence: Sentence, facts: Facts, may_keep: bool, may_drop: bool) -> str:
        """The first option that is good enough, or else the best."""
        found = [self._kept(sentence)] * may_keep + [self._dropped(sentence)] * may_drop
        wordings = self.wordings(sentence, facts, self._choosing.margin)
        first = None
        while not any(option.chance >= self._choosing.good_enough for option in found):
            if not (option := next(wordings, None)):
                break
            if not first and self._judge.is_harmful(first := option.text):
                raise Refused
            found.append(option)
        if first and not any(option.chance for option in found):
            found += self._second_round(sentence, first, facts)
        return max(found, key=lambda option: option.chance).text if found else sentence.text

    def wordings(self, sentence: Sentence, facts: Facts, margin: float) -> Iterator[Option]:
        for wording, surprise in self._rewrites(sentence, sentence.text, sentence.verdict, facts, margin):
            yield self._reworded(sentence, wording, surprise)

    def _second_round(self, sentence: Sentence, wording: str, facts: Facts) -> Iterator[Option]:
        """A sentence that has lost only some of its barbs is rewritten again."""
        for window in pack_windows([self._speller.encode(wording).ids]):
            verdict = self._bart.read(window)[0]
            for again, surprise in self._rewrites(sentence, wording, verdict, facts, self._choosing.margin):
                yield self._reworded(sentence, again, surprise)

    def _rewrites(
        self, sentence: Sentence, source: str, verdict: Verdict, facts: Facts, margin: float
    ) -> Iterator[tuple[str, float]]:
        for wording, surprise in islice(
            self._writer.rewrites(source, verdict, margin), self._choosing.attempts
        ):
            if (
                wording
                and words_of(wording) != words_of(sentence.text)
                and not facts.fault_of(edits_between(sentence.text, wording, sentence.passage[0]))
            ):
                yield wording, surprise

    def _kept(self, sentence: Sentence) -> Option:
        return self._judged(
            sentence.text, self._choosing.keeping, {"change": _logit(sentence.verdict.change)}
        )

    def _dropped(self, sentence: Sentence) -> Option:
        signs = {"drop": _logit(sentence.verdict.drop), "length": log(len(sentence.verdict.edited))}
        return Option(chance(self._choosing.dropping, signs), "")

    def _reworded(self, sentence: Sentence, wording: str, surprise: float) -> Option:
        """The encoder has its own view of which words must go, and the decoder errs where the two differ."""
        expected = sentence.verdict.edited
        edited = np.array(self._speller.edited_tokens(sentence.text, wording))
        signs = {
            "surprise": log1p(surprise),
            "cut": log1p(np.logaddexp(0, -expected[edited]).sum()),
            "left": log1p(np.logaddexp(0, expected[~edited]).sum()),
        }
        return self._judged(wording, self._choosing.rewording, signs)

    def _judged(self, text: str, weights: dict[str, float], signs: dict[str, float]) -> Option:
        if self._judge.is_flagged(text):
            return Option(0.0, text)
        return Option(chance(weights, signs | {"toxic": _logit(self._judge.rudeness(text))}), text)


def _logit(probability: float) -> float:
    probability = min(max(probability, 1 - _SUREST), _SUREST)
    return log(probability / (1 - probability))
