"""What the detector returns. Offsets are [start, end) code points into the caller's exact text."""

from dataclasses import dataclass, field
from typing import Literal, get_args

Sensitivity = Literal["low", "medium", "high"]
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)
# In the order of a model's columns. Bundles of format 1 lack the last.
CATEGORIES = ("insult", "profanity", "identity_attack", "threat", "other", "sexual")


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
    category: str | None = None  # the gravest kind of abuse in a toxic comment
    severity: float = 0.0  # sorts comments, the worst highest
    quoted: list[Span] = field(default_factory=list)  # abuse that the writer only quotes
    language: str = "en"  # that of most of the comment, by its ISO 639-1 code
    checked: bool = True  # false when some of it is in a language that no model reads, or too dense to read
