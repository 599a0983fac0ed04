"""Splits delimited text into cells. A stray quote costs one line, never the rows after it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# A one-column file has no separator, so the commas in its comments need no quotes.
NO_SEPARATOR = "\x1f"
# Far over the limit on a comment, so that an oversized one is read whole and reported as such.
_LONGEST_CELL = 1 << 24


@dataclass(frozen=True)
class Cells:
    line: int
    values: list[str]
    raw: str
    broken: bool = False

    @property
    def filled(self) -> int:
        return sum(bool(value.strip()) for value in self.values)


def read_cells(lines: Iterable[str], separator: str, spaced: bool = False, line: int = 1) -> Iterator[Cells]:
    """Every row that is not blank, counting from `line`. With `spaced`, a space follows each separator."""
    csv.field_size_limit(_LONGEST_CELL)
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=spaced, strict=True)
    while True:
        feed.taken.clear()
        try:
            cells = Cells(line, next(reader), "".join(feed.taken))
        except StopIteration:
            return
        except csv.Error:
            feed.give_back_all_but_first()
            raw = feed.taken[0].rstrip("\r\n")
            # Much TSV has no quoting at all, so there a quote is just a character.
            literal = separator in ("\t", NO_SEPARATOR)
            cells = Cells(line, raw.split(separator) if literal else [raw], raw, broken=not literal)
        line += len(feed.taken)
        if cells.filled:
            yield cells


class _Feed:
    """Hands lines to the CSV parser, and remembers those of the current row."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._given_back: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        self.taken.append(self._given_back.popleft() if self._given_back else next(self._lines))
        return self.taken[-1]

    def give_back_all_but_first(self) -> None:
        self._given_back.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
