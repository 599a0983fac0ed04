"""Opens a file of comments in any of the supported formats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

from unbarb.moderate.json_rows import (
    is_json_lines,
    is_one_value,
    read_json_document,
    read_json_lines,
    with_text,
)
from unbarb.moderate.layout import SEPARATORS, find_layout
from unbarb.moderate.rows import Notify, Row, ScanError
from unbarb.moderate.source import Source, explained_read_errors, open_source, printable
from unbarb.moderate.tables import Table

LONGEST_COMMENT = 100_000
_JSON_OPENING = re.compile(r'\s*(\[\s*([{"]|\]\s*$)|\{\s*")')
_MARKUP_OPENING = re.compile(r"\s*<(\?xml|!doctype|html)", re.IGNORECASE)


@dataclass(frozen=True)
class CommentFile:
    column: str | None  # None for plain text
    names: list[str]  # the fields that are known before any row is read
    rows: Iterator[Row]  # read as they are asked for


def read_comments(
    file: BinaryIO,
    name: str,
    notify: Notify,
    *,
    column: str | None = None,
    encoding: str | None = None,
    file_format: str | None = None,
) -> CommentFile:
    """Without a `file_format`, the content and the extension of `name` decide."""
    with explained_read_errors():
        source = open_source(file, encoding, notify)
        extension = name.lower().removesuffix(".gz").rpartition(".")[2]
        comments = _open(source, file_format or _guess_format(source, extension), column, notify)
    return replace(comments, rows=_checked(comments.rows))


def _guess_format(source: Source, extension: str) -> str:
    if _MARKUP_OPENING.match(source.head):
        raise ScanError("This is XML or a web page. Export the comments as CSV or JSON.")
    if _JSON_OPENING.match(source.head) and is_json_lines(source):
        return "jsonl"
    if extension in ("jsonl", "ndjson"):
        is_document = re.match(r"\s*(\[\s*[{\"]|\{\s*\n)", source.head)
        return "json" if is_document or is_one_value(source) else "jsonl"
    if extension == "json" or _JSON_OPENING.match(source.head):
        return "jsonl" if is_json_lines(source) else "json"
    return {"csv": "csv", "tsv": "csv", "tab": "csv", "txt": "likely text"}.get(extension, "unknown")


def _open(source: Source, file_format: str, wanted: str | None, notify: Notify) -> CommentFile:
    if file_format in ("json", "jsonl"):
        rows = (
            read_json_lines(source) if file_format == "jsonl" else read_json_document(source, wanted, notify)
        )
        column, rows = with_text(rows, wanted, notify)
        return CommentFile(column, [], rows)

    separators = "\t" if file_format == "tsv" else SEPARATORS
    if file_format != "text" and (layout := find_layout(source, wanted, separators)):
        # Excel's "Unicode Text" is a table named .txt, but one column there is just lines of text.
        is_table = layout.is_plainly_a_table and (file_format == "unknown" or len(layout.header.values) > 1)
        if is_table or file_format in ("csv", "tsv") or wanted not in (None, "text"):
            table = Table(source, layout, wanted, notify)
            return CommentFile(table.column, table.names, table.rows())
        if file_format == "unknown":
            notify("Read as plain text, one comment a line. If it is not, pass --format.")
    return CommentFile(None, ["text"], _read_lines(source))


def _read_lines(source: Source) -> Iterator[Row]:
    for number, line in enumerate(source.stream, 1):
        if line.strip():
            text = printable(line.rstrip("\r\n"))
            yield Row(number, {"text": text}, text, source.decoding_problem(line))


def _checked(rows: Iterator[Row]) -> Iterator[Row]:
    with explained_read_errors():
        for row in rows:
            if len(row.text) > LONGEST_COMMENT:
                problem = (
                    f"It has {len(row.text):,} characters, and the limit is {LONGEST_COMMENT:,}. Split it."
                )
                yield replace(row, text="", problem=problem)
            else:
                yield row
