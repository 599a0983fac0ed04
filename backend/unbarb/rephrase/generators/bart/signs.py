"""What tells whether a reader will pass an option. A bundle's `choosing` weighs these signs."""

from math import log, log1p

import numpy as np

from unbarb.rephrase.generators.bart.reading import Sentence
from unbarb.rephrase.generators.bart.tokens import Speller
from unbarb.rephrase.judge import Judge

_SUREST = 0.99


class Signs:
    def __init__(self, speller: Speller, judge: Judge) -> None:
        self._speller = speller
        self._judge = judge

    def of_keeping(self, sentence: Sentence) -> dict[str, float]:
        return {"change": _logit(sentence.verdict.change), "toxic": self._toxicity(sentence.text)}

    def of_dropping(self, sentence: Sentence) -> dict[str, float]:
        verdict = sentence.verdict
        return {
            "change": _logit(verdict.change),
            "drop": _logit(verdict.drop),
            "length": log(len(verdict.edited)),
        }

    def of_rewording(self, sentence: Sentence, wording: str, surprise: float) -> dict[str, float]:
        """The encoder has its own view of which words must go, and the decoder errs where the two differ."""
        expected = sentence.verdict.edited
        edited = np.array(self._speller.edited_tokens(sentence.text, wording))
        return {
            "surprise": log1p(surprise),
            "cut": log1p(np.logaddexp(0, -expected[edited]).sum()),
            "left": log1p(np.logaddexp(0, expected[~edited]).sum()),
            "toxic": self._toxicity(wording),
        }

    def _toxicity(self, text: str) -> float:
        return _logit(self._judge.rudeness(text))


def _logit(probability: float) -> float:
    probability = min(max(probability, 1 - _SUREST), _SUREST)
    return log(probability / (1 - probability))
