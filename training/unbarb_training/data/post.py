"""A comment with whatever labels its source gives."""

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
        """The characters that most raters marked."""
        shares = [0.0] * len(self.text)
        for start, end, weight, _ in self.marks or ():
            for offset in range(start, min(end, len(shares))):
                shares[offset] += weight
        return {offset for offset, share in enumerate(shares) if share > 0.501}
