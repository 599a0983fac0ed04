"""Splits delimited text into cells. A stray quote costs one line, never the rows after it."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from unbarb.moderate.reading.limits import LARGEST_RECORD

# A one-column file has no separator, so the commas in its comments need no quotes.
NO_SEPARATOR = "\x1f"


@dataclass(slots=True)
class Cells:
    line: int
    values: list[str]
    raw: str
    broken: bool = False
    filled: int = field(init=False)

    def __post_init__(self) -> None:
        self.filled = sum(map(bool, map(str.strip, self.values)))


def read_cells(
    lines: Iterable[str], separator: str, spaced: bool = False, line: int = 1, width: int = 0
) -> Iterator[Cells]:
    """Every row that is not blank, counting from `line`. With `spaced`, a space follows each separator."""
    csv.field_size_limit(LARGEST_RECORD)
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": spaced, "strict": True}
    feed = _Feed(lines)
    reader = csv.reader(feed, **dialect)
    unquoted = False
    while True:
        try:
            values = next(reader)
        except StopIteration:
            return
        except csv.Error:
            # The line at which it went wrong may open a sound row. Only it is read on from, to stay linear.
            rows = [
                _alone(number, raw, dialect) for number, raw in enumerate(feed.take(spare_last=True), line)
            ]
            line += len(rows)
        else:
            taken = feed.take()
            # Sheets save TSV with no quoting, and there two stray quotes must not join the rows between.
            if (unquoted or len(taken) > 1) and separator == "\t" and _are_whole_rows(taken, width):
                rows = [_literal(number, raw, separator) for number, raw in enumerate(taken, line)]
                unquoted = True
            else:
                rows = [Cells(line, values, "".join(taken))]
            line += len(taken)
        for cells in rows:
            if cells.filled:
                yield cells


def _alone(line: int, raw: str, dialect: dict[str, Any]) -> Cells:
    try:
        return Cells(line, next(csv.reader([raw], **dialect)), raw)
    except csv.Error:
        if dialect["delimiter"] in ("\t", NO_SEPARATOR):
            return _literal(line, raw, dialect["delimiter"])
        return Cells(line, [raw.rstrip("\r\n")], raw.rstrip("\r\n"), broken=True)


def _literal(line: int, raw: str, separator: str) -> Cells:
    return Cells(line, raw.rstrip("\r\n").split(separator), raw)


def _are_whole_rows(lines: list[str], width: int) -> bool:
    return width > 1 and all(line.count("\t") + 1 == width for line in lines if line.strip())


class _Feed:
    """Hands lines to the CSV parser, and remembers those of the current row."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._spare: list[str] = []
        self._taken: list[str] = []
        self._size = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        if self._size > LARGEST_RECORD:
            raise csv.Error("a quote is never closed")
        self._taken.append(self._spare.pop() if self._spare else next(self._lines))
        self._size += len(self._taken[-1])
        return self._taken[-1]

    def take(self, spare_last: bool = False) -> list[str]:
        taken, self._taken, self._size = self._taken, [], 0
        if spare_last and len(taken) > 1:
            self._spare.append(taken.pop())
        return taken
