"""What the detector returns. Offsets are [start, end) code points into the caller's exact text."""

from dataclasses import dataclass
from typing import Literal, get_args

Sensitivity = Literal["low", "medium", "high"]
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)
CATEGORIES = ("insult", "profanity", "identity_attack", "threat", "other")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str
    score: float
    category: str | None


@dataclass(frozen=True)
class Analysis:
    score: float
    toxic: bool
    categories: dict[str, float]
    english: bool
    spans: list[Span]
