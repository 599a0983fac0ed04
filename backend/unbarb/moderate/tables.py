"""Reads CSV and TSV."""

from collections.abc import Iterator
from itertools import islice

from unbarb.moderate.cells import Cells, read_cells
from unbarb.moderate.columns import Match, choose_text_column, no_text_column
from unbarb.moderate.layout import Layout
from unbarb.moderate.rows import Fields, Notify, Row, unused_name
from unbarb.moderate.source import Source, printable

_HINT = "If there is no header row, add one, or pass --format text to read each line as a comment."
_STRAY_QUOTE = 'It has a stray or unclosed quote. Put the field in quotes, and write " inside it as "".'


class Table:
    def __init__(self, source: Source, layout: Layout, wanted: str | None, notify: Notify) -> None:
        self._source, self._notify = source, notify
        lines = islice(source.stream, layout.header.line - 1, None)
        self._cells = read_cells(lines, layout.separator, layout.spaced, line=layout.header.line)
        header = next(self._cells, layout.header)
        self._width = len(header.values)
        self.names = _column_names(header)
        sample = [self._fields(cells) for cells in layout.below]
        if layout.match == Match.NO:
            raise no_text_column(self.names, sample, wanted, _HINT)
        self.column = choose_text_column(self.names, sample, wanted, _HINT)
        self._text_index = self.names.index(self.column)
        if layout.above:
            notify(f"The header is on line {header.line}. What stands above it was taken for a title.")

    def rows(self) -> Iterator[Row]:
        short_rows = first_short_line = 0
        for cells in self._cells:
            fields = {"raw": printable(cells.raw)} if cells.broken else self._fields(cells)
            if problem := self._problem(cells):
                yield Row(cells.line, {name: printable(value) for name, value in fields.items()}, "", problem)
                continue
            if len(cells.values) < len(self.names):
                short_rows += 1
                first_short_line = first_short_line or cells.line
            yield Row(cells.line, fields, fields[self.column])
        if short_rows:
            self._notify(
                f"Rows with fewer fields than the header: {short_rows:,}, the first on line "
                f"{first_short_line}. If a comment there has a line break, it needs quotes around it."
            )

    def _fields(self, cells: Cells) -> Fields:
        fields = dict.fromkeys(self.names, "") | dict(zip(self.names, cells.values, strict=False))
        for index in range(len(self.names), len(cells.values)):
            if cells.values[index].strip():
                fields[unused_name(f"column {index + 1}", fields)] = cells.values[index]
        return fields

    def _problem(self, cells: Cells) -> str | None:
        count = f"It has {len(cells.values)} of the header's {self._width} fields"
        if cells.broken:
            return _STRAY_QUOTE
        if any(value.strip() for value in cells.values[self._width :]):
            return (
                f"It has {len(cells.values)} fields, and the header has {self._width}. "
                "A field that holds the separator needs quotes around it."
            )
        if len(cells.values) <= self._text_index:
            return f"{count}, and not {self.column!r}. A field that holds a line break needs quotes."
        return self._source.decoding_problem(cells.raw)


def _column_names(header: Cells) -> list[str]:
    values = list(header.values)
    while not values[-1].strip():  # Spreadsheets pad rows with empty cells.
        values.pop()
    names: list[str] = []
    for index, value in enumerate(values):
        names.append(unused_name(printable(value) if value.strip() else f"column {index + 1}", names))
    return names
