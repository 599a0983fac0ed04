"""What the Detector needs from an engine that reads English."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from unbarb.detect.results import Analysis
from unbarb.detect.scales import Scale
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import Word


class Engine(Protocol):
    name: str  # "onnx" or "lime"
    model: str  # the bundle's name
    lexicon: Lexicon
    thresholds: Mapping[str, float]  # the least toxic score, by sensitivity
    scales: Mapping[str, Scale]  # by Perspective's attribute; empty if none were fitted

    @property
    def device(self) -> str: ...

    def judge(self, text: str, words: Sequence[Word], threshold: float, assume_toxic: bool) -> Analysis:
        """Reads only those `words` of the text. Depends on its arguments alone, and is
        safe to call from several threads at once."""
        ...
