"""A comment with whatever labels its source gives."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple


class Mark(NamedTuple):
    """Characters marked toxic. `weight` is the share of raters, so overlapping marks add up."""

    start: int
    end: int
    weight: float = 1.0
    category: str | None = None


@dataclass(frozen=True)
class Post:
    text: str
    toxic: float | None = None
    marks: tuple[Mark, ...] | None = None  # None when nobody looked for spans
    categories: dict[str, float] = field(default_factory=dict)  # shares, given that it is toxic
    raters: int = 0  # how many marked a span

    def gold(self) -> set[int]:
        """The characters of spans that most raters chose exactly, start and end alike.

        This rule gives SemEval's own gold for 97% of its training posts with three raters or more.
        A vote on each character gives it for 78%.
        """
        votes: dict[tuple[int, int], float] = defaultdict(float)
        for start, end, weight, _ in self.marks or ():
            votes[start, min(end, len(self.text))] += weight
        return {offset for span, share in votes.items() if share > 0.501 for offset in range(*span)}
