"""Reads JSON and JSON Lines of any size, as pieces that fit in memory."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import ijson

# The compiled backend gives neither a number's spelling nor half an emoji, and exports hold both.
from ijson.backends.python import EOF, Lexer, parse_value

from unbarb.moderate.comment import Fields, ScanError
from unbarb.moderate.exact_json import loads
from unbarb.moderate.reading.limits import DEEPEST_DOCUMENT, LARGEST_RECORD, LONGEST_LINE, too_long
from unbarb.moderate.reading.source import Source, printable

_CHUNK = 1 << 16
# The elements of a list that grows past this many characters are handed on one by one.
_LONGEST_HELD_LIST = 1_000_000
NEAREST = 4
# Python writes NaN, Infinity and -Infinity, which the lexer gives as a first sign and so many more pieces.
_SPLIT_NUMBERS = {"N": 2, "I": 1, "-": 2}


class Located(Fields):
    """An object that knows the line on which it opens."""

    line = 0


@dataclass(slots=True)
class Piece:
    line: int
    value: Any
    is_row: bool = True  # a line, or an element of the outermost list
    key: str = ""  # of the long list that it was taken from
    around: tuple[Fields, ...] = ()  # the nearest objects that enclose that list, as far as they are read
    problem: str | None = None  # with one, `value` is the fields that could be saved


def is_json_lines(source: Source) -> bool:
    """Whether the opening lines are whole values, which a damaged first line does not rule out."""
    lines = list(islice(filter(str.strip, source.head_lines()), 3))
    if len(lines) < 2 or lines[0].strip() == "{" or lines[0].lstrip().startswith("["):
        return False
    return is_whole(lines[0]) or all(line.startswith("{") and is_whole(line) for line in lines[1:])


def is_whole(text: str) -> bool:
    try:
        loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def line_pieces(source: Source) -> Iterator[Piece]:
    for number, line in enumerate(source.lines(), 1):
        # Files that were joined keep their byte-order marks.
        if not (raw := line.strip().removeprefix("\ufeff")):
            continue
        try:
            value = loads(printable(raw))
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "Too deeply nested"
            problem = f"It is not valid JSON: {cause.removesuffix(' starting at')}."
            yield Piece(number, {"raw": printable(raw)}, problem=problem)
            continue
        if undecoded := source.decoding_problem(raw):
            yield Piece(number, value if isinstance(value, dict) else {"text": value}, problem=undecoded)
        else:
            yield Piece(number, value)


def document_pieces(source: Source) -> Iterator[Piece]:
    """Each outermost value. A long list comes first, an element at a time, and is then empty in it."""
    events, builder = _Events(source), _Builder()
    for event, value in events:
        yield from builder.add(event, value, events.line, events.position)


class _Events:
    """ijson's events, with the line that they are on and numbers as they were spelled."""

    def __init__(self, source: Source) -> None:
        self._stream = source.stream
        self.line, self.position = 1, 0

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        events = ijson.sendable_list()
        parser = parse_value(events, multivalue=True, use_float=False)
        lexemes = self._lexemes()
        try:
            for lexeme in lexemes:
                if lexeme in _SPLIT_NUMBERS:
                    lexeme += "".join(islice(lexemes, _SPLIT_NUMBERS[lexeme]))
                is_number = lexeme[0] in "-+.0123456789NI"
                parser.send((0, "0" if is_number else lexeme.replace("\t", "\\t")))
                for event, value in events:
                    yield event, loads(lexeme) if event == "number" else value
                events.clear()
            with suppress(StopIteration):
                parser.send(EOF)
        except UnicodeError:
            raise
        except (ijson.JSONError, ValueError) as error:
            cause = ": The file ends too soon" if isinstance(error, ijson.IncompleteJSONError) else ""
            raise ScanError(
                f"Line {self.line} is not valid JSON{cause}. Mend it, or export it again."
            ) from None

    def _lexemes(self) -> Iterator[str]:
        found = ijson.sendable_list()
        lexer = Lexer(found)
        try:
            yield from self._feed(lexer, found)
        finally:
            with suppress(ijson.JSONError):  # It complains when it is stopped inside a string.
                lexer.close()

    def _feed(self, lexer: Any, found: list[tuple[int, str | None]]) -> Iterator[str]:
        read = 0
        while True:
            chunk = self._stream.readline(_CHUNK)
            read += len(chunk)
            with suppress(StopIteration):
                lexer.send(chunk)
            for position, lexeme in found:
                if lexeme is not None:
                    self.position = position
                    yield lexeme
            found.clear()
            if not chunk:
                return
            if read - self.position > LONGEST_LINE:
                raise too_long(f"A value on line {self.line}", LONGEST_LINE)
            self.line += chunk.endswith(("\n", "\r"))


@dataclass
class _Open:
    value: Any  # the object or list so far
    line: int
    start: int
    key: str  # the name that it stands under
    member: str = ""  # of an object, the name that was read last
    streamed: bool = False


class _Builder:
    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._last_handed_on = 0

    def add(self, event: str, value: Any, line: int, position: int) -> list[Piece]:
        if position - self._last_handed_on > LARGEST_RECORD:
            raise too_long(f"The object around line {line}", LARGEST_RECORD)
        if event == "map_key":
            self._open[-1].member = value
            return []
        if event in ("start_map", "start_array"):
            self._start(Located() if event == "start_map" else [], line, position)
            return []
        if event in ("end_map", "end_array"):
            closed = self._open.pop()
            value, line = closed.value, closed.line
        if pieces := self._place(value, line, position):
            self._last_handed_on = position
        return pieces

    def _start(self, value: Any, line: int, position: int) -> None:
        if len(self._open) >= DEEPEST_DOCUMENT:
            raise ScanError(f"Line {line} is nested over {DEEPEST_DOCUMENT:,} deep, the limit. List it flat.")
        if isinstance(value, Located):
            value.line = line
        key = (self._open[-1].member or self._open[-1].key) if self._open else ""
        self._open.append(_Open(value, line, position, key))

    def _place(self, value: Any, line: int, position: int) -> list[Piece]:
        if not self._open:
            return [] if value == [] else [Piece(line, value, is_row=False)]
        holder = self._open[-1]
        if isinstance(holder.value, dict):
            holder.value[holder.member] = value
            return []
        if len(self._open) == 1:
            return [Piece(line, value)]
        holder.value.append(value)
        if holder.streamed:
            return self._drain(len(self._open) - 1, line)
        if position - holder.start < _LONGEST_HELD_LIST or not isinstance(value, dict | str):
            return []
        # What the enclosing lists hold came earlier in the file.
        lists = [depth for depth, each in enumerate(self._open) if isinstance(each.value, list)]
        return [piece for depth in lists for piece in self._drain(depth, line)]

    def _drain(self, depth: int, line: int) -> list[Piece]:
        holder = self._open[depth]
        enclosing = self._open[max(0, depth - 2 * NEAREST) : depth]
        around = tuple(each.value for each in enclosing if isinstance(each.value, dict))
        pieces = [
            Piece(getattr(each, "line", line), each, False, holder.key, around) for each in holder.value
        ]
        holder.value.clear()
        holder.streamed = True
        return pieces
