"""What the rephraser returns. Offsets are [start, end) code points into the caller's exact text."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Range = tuple[int, int]


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


@dataclass(frozen=True)
class Suggestion:
    text: str
    edits: list[Edit]


@dataclass(frozen=True)
class Rephrasing:
    """Suggestions, best first. `reason` says why there are none, and is otherwise None."""

    suggestions: list[Suggestion]
    reason: Literal["not_toxic", "no_civil_version", "not_english"] | None
    notice: str | None = None  # what the user should know about how this answer came about
