"""Reads JSON and JSON Lines. The rows' text is left for `with_text` to fill in."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from unbarb.moderate.columns import (
    Match,
    choose_text_column,
    flatten,
    match_text_name,
    no_text_column,
    text_candidates,
)
from unbarb.moderate.json_stream import DECODER, JsonStream
from unbarb.moderate.rows import Fields, Notify, Row, ScanError
from unbarb.moderate.source import Source, printable

_SAMPLE_ROWS = 100
_DEEPEST = 50
_HINT = "JSON must hold a list with an object for each comment."


def is_json_lines(source: Source) -> bool:
    """Whether the opening lines are whole values, which a damaged first line does not rule out."""
    lines = list(islice(filter(str.strip, source.head_lines()), 3))
    if len(lines) < 2 or lines[0].strip() == "{" or lines[0].lstrip().startswith("["):
        return False
    return _is_whole(lines[0]) or all(line.startswith("{") and _is_whole(line) for line in lines[1:])


def is_one_value(source: Source) -> bool:
    return _is_whole(source.head)


def read_json_lines(source: Source) -> Iterator[Row]:
    for number, line in enumerate(source.stream, 1):
        # Files that were joined keep their byte-order marks.
        if not (raw := line.strip().removeprefix("\ufeff")):
            continue
        try:
            value = DECODER.decode(raw)
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "Too long or too deeply nested"
            problem = f"It is not valid JSON: {cause.removesuffix(' starting at')}."
            yield Row(number, {"raw": printable(raw)}, problem=problem)
        else:
            yield _row(source, number, value, raw, "text")


def read_json_document(source: Source, wanted: str | None, notify: Notify) -> Iterator[Row]:
    """A list of comments, an object with such lists somewhere inside, or one object after another."""
    stream = JsonStream(source.stream)
    if stream.peek() == "{" and _is_envelope(source.head, wanted):
        while stream.peek():
            yield from _unwrap(source, stream, wanted, notify)
        return
    while opening := stream.peek():
        if opening == "[":
            yield from _list_rows(source, stream, "text")
        else:
            yield _row(source, stream.line, *stream.value(), "text")


def with_text(rows: Iterator[Row], wanted: str | None, notify: Notify) -> tuple[str, Iterator[Row]]:
    """The text column's name, and the rows with their text."""
    opening = list(islice(rows, _SAMPLE_ROWS))
    sample = _sample(opening)
    if opening and not sample:
        raise ScanError(f"No comment could be read. Line {opening[0].line}: {opening[0].problem}")
    column = choose_text_column(_names(sample), sample, wanted, _HINT) if sample else wanted or "text"
    return column, _fill_text(chain(opening, rows), column, notify)


def _fill_text(rows: Iterable[Row], column: str, notify: Notify) -> Iterator[Row]:
    warned = False
    for row in rows:
        if row.problem:
            yield row
            continue
        flat = flatten(row.fields)
        if not warned and (nested := _nested_lists(flat, column)):
            warned = True
            notify(
                f"Comments nested in {nested[0]!r}, as on line {row.line}, are not scanned. List them flat."
            )
        value = flat.get(column)
        if column not in flat:
            yield replace(row, problem=f"It has no {column!r} field.")
        elif isinstance(value, list):
            yield replace(row, problem=f"Its {column!r} is a list, not text.")
        else:
            yield replace(row, text="" if value is None else str(value))


def _nested_lists(flat: Fields, column: str) -> list[str]:
    return [
        name
        for name, value in flat.items()
        if isinstance(value, list)
        and any(isinstance(item, dict) and column in flatten(item) for item in value)
    ]


def _is_envelope(head: str, wanted: str | None) -> bool:
    """Whether the object that opens the file only wraps the comments, as {"comments": [...]} does."""
    try:
        value, end = DECODER.raw_decode(head.lstrip())
    except (ValueError, RecursionError):
        return True  # Too large to be one comment, or damaged, which unwrapping will explain.
    if _too_deep(value):
        return False
    flat = flatten(value)
    if not text_candidates(flat, [flat], wanted):
        return any(isinstance(member, list) for member in flat.values())
    if head.lstrip()[end:].strip():
        return False
    items = [item for member in flat.values() if isinstance(member, list) for item in member]
    sample = [flatten(item) for item in items if isinstance(item, dict)]
    return bool(text_candidates(_names(sample), sample, wanted)) or not any(
        isinstance(flat[name], str) for name in text_candidates(flat, [flat], wanted)
    )


def _unwrap(source: Source, stream: JsonStream, wanted: str | None, notify: Notify) -> Iterator[Row]:
    found = False
    others: list[Fields] = []
    for path in _find_lists(stream, []):
        rows = _list_rows(source, stream, path[-1])
        opening = list(islice(rows, _SAMPLE_ROWS))
        sample = _sample(opening)
        if not opening:
            found = found or match_text_name(path[-1], None) != Match.NO
        elif text_candidates(_names(sample), sample, wanted):
            found = True
            notify(f"Reading the list {'.'.join(path)!r}. What stands outside it is left out.")
            yield from chain(opening, rows)
        else:
            others += sample[:5]
            for _ in rows:
                pass
    if not found and others:
        raise no_text_column(_names(others), others, wanted, _HINT)
    if not found:
        raise ScanError(f"No list of comments was found. {_HINT}")


def _find_lists(stream: JsonStream, path: list[str]) -> Iterator[list[str]]:
    """Stops before each list inside an object. The caller consumes the list."""
    for key in stream.keys():  # noqa: SIM118
        if stream.peek() == "[":
            yield [*path, key]
        elif stream.peek() == "{" and len(path) < _DEEPEST:
            yield from _find_lists(stream, [*path, key])
        else:
            stream.value()


def _list_rows(source: Source, stream: JsonStream, name: str) -> Iterator[Row]:
    for _ in stream.elements():
        stream.peek()
        yield _row(source, stream.line, *stream.value(), name)


def _row(source: Source, line: int, value: Any, raw: str, name: str) -> Row:
    """A bare string is a comment too, with the one field `name`."""
    if raw.count("{") + raw.count("[") > _DEEPEST and _too_deep(value):
        return Row(line, {"raw": printable(raw)}, problem="It is too deeply nested.")
    if not isinstance(value, dict | str):
        return Row(line, {"raw": printable(raw)}, problem="It is neither an object nor a string.")
    if problem := source.decoding_problem(raw):
        value = DECODER.decode(printable(raw))
    return Row(line, value if isinstance(value, dict) else {name: value}, problem=problem)


def _too_deep(value: Any, depth: int = 0) -> bool:
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > _DEEPEST or any(_too_deep(member, depth + 1) for member in members)


def _sample(rows: list[Row]) -> list[Fields]:
    return [flatten(row.fields) for row in rows if not row.problem]


def _names(sample: list[Fields]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(sample)))


def _is_whole(line: str) -> bool:
    try:
        DECODER.decode(line)
    except (ValueError, RecursionError):
        return False
    return True
