"""Two common tools behind the Detector's interface, so that the scorecard can put them beside it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from unbarb import Analysis, Span
from unbarb.detect.results import Sensitivity
from unbarb_training.data.files import read_rows


class Analyzer(Protocol):
    def analyze_many(
        self, texts: Iterable[str], sensitivity: Sensitivity = ..., assume_toxic: bool = ...
    ) -> list[Analysis]: ...


class WordList:
    """Marks whole-word matches of the LDNOOBW list, as profanity filters do."""

    def __init__(self, data: Path) -> None:
        words = sorted((row["text"] for row in read_rows(data, "lexicons/ldnoobw_en.jsonl.gz")), key=len)
        self._pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, reversed(words)))})\b", re.IGNORECASE)

    def analyze_many(
        self, texts: Iterable[str], sensitivity: Sensitivity = "medium", assume_toxic: bool = False
    ) -> list[Analysis]:
        found = ([Span(*m.span(), m[0], 1.0, None) for m in self._pattern.finditer(text)] for text in texts)
        return [Analysis(float(bool(spans)), bool(spans), {}, True, spans) for spans in found]


class ProfanityCheck:
    """alt-profanity-check, a linear model with no spans, at its own threshold of 0.5."""

    def analyze_many(
        self, texts: Iterable[str], sensitivity: Sensitivity = "medium", assume_toxic: bool = False
    ) -> list[Analysis]:
        from profanity_check import predict_prob

        return [
            Analysis(float(score), bool(score >= 0.5), {}, True, []) for score in predict_prob(list(texts))
        ]
