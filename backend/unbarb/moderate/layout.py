"""Finds a table's separator and its header, which may stand below a title."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

import clevercsv

from unbarb.moderate.cells import NO_SEPARATOR, Cells, read_cells
from unbarb.moderate.columns import Match, match_text_name
from unbarb.moderate.source import Source

SEPARATORS = ",;\t|"
_OPENING_ROWS = 60
_DEEPEST_HEADER = 20
_SNIFFED_CHARACTERS = 20_000


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Cells
    match: Match  # how surely the header names a text column
    above: list[Cells]
    below: list[Cells]  # the first few rows

    @property
    def spaced(self) -> bool:
        """Whether it was typed as `id, text, author`."""
        names = self.header.values[1:]
        return bool(names) and all(name.startswith(" ") and not name.endswith(" ") for name in names)

    @property
    def is_plainly_a_table(self) -> bool:
        """For a file whose name does not say: whether it is a table rather than lines of prose."""
        if self.match != Match.SURE:
            return bool(self.below) and _is_grid([self.header, *self.below])
        if not self.above:
            return True
        width = len(self.header.values)
        return width > 1 and sum(len(row.values) == width for row in self.below) > 0.7 * len(self.below) > 0


def find_layout(source: Source, wanted: str | None, separators: str) -> Layout | None:
    """None if the file has no rows."""
    separator = _find_separator(source, wanted, separators)
    rows = list(islice(read_cells(source.head_lines(), separator), _OPENING_ROWS))
    if not rows:
        return None
    match, index = _find_header(rows, wanted)
    if len(rows[index].values) == 1 and match != Match.NO:
        separator = NO_SEPARATOR
    return Layout(separator, rows[index], match, rows[:index], rows[index + 1 :])


def _find_separator(source: Source, wanted: str | None, separators: str) -> str:
    # Comments are full of punctuation, so offer only the separators that best reveal a text column.
    matches = {}
    for separator in separators:
        rows = islice(read_cells(source.head_lines(), separator), _DEEPEST_HEADER)
        matches[separator] = min((_match(row, wanted) for row in rows if row.values[1:]), default=Match.NO)
    offered = [separator for separator in separators if matches[separator] == min(matches.values())]
    sample = source.head[:_SNIFFED_CHARACTERS].replace("\0", "")
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=offered)
    return dialect.delimiter if dialect and dialect.delimiter in offered else offered[0]


def _find_header(rows: list[Cells], wanted: str | None) -> tuple[Match, int]:
    counts = Counter(row.filled for row in rows)
    usual = max(counts, key=lambda filled: (counts[filled], filled))
    found = []
    for index, row in enumerate(rows[:_DEEPEST_HEADER]):
        below = rows[index + 1 :]
        match = _match(row, wanted)
        if match != Match.NO and not _is_title(row, below, usual):
            found.append((match, row.filled < max(2, usual), index))
        # Below what could be the header, a cell that says "comment" is data.
        if row.filled >= usual > 1 and _are_names(row) and below and below[0].line == row.line + 1:
            break
    if found:
        match, _, index = min(found)
        return match, index
    return Match.NO, next(index for index, row in enumerate(rows) if row.filled >= usual)


def _match(row: Cells, wanted: str | None) -> Match:
    match = min(match_text_name(value, wanted) for value in row.values)
    # "nice post" is more often a comment than a column's name.
    could_be_data = not _are_names(row) or (row.filled == 1 and len(row.raw.split()) > 1)
    return Match.NO if row.broken or (match == Match.LIKELY and could_be_data) else match


def _is_title(row: Cells, below: list[Cells], usual: int) -> bool:
    """Whether a row that says, for one, "Comments" is too narrow to be the header of what follows."""
    if len(row.values) == 1:
        return len(below) > 1 and _is_grid(below)
    return row.filled == 1 < usual and bool(row.values[0].strip())


def _is_grid(rows: list[Cells]) -> bool:
    width = len(rows[0].values)
    reads_as_prose = any(value.startswith(" ") for value in rows[0].values[1:])
    return width > 1 and not reads_as_prose and all(len(row.values) == width for row in rows[:10])


def _are_names(row: Cells) -> bool:
    values = [value.strip() for value in row.values]
    return not any(value[:1].isdigit() or value.endswith(":") or value.startswith("# ") for value in values)
