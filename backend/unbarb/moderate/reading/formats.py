"""Reads one file that is text, in whichever format it has."""

import re
from collections.abc import Iterator
from typing import IO

from unbarb.moderate.comment import Comment, ScanError
from unbarb.moderate.reading.columns import Match
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.flat import shown_text
from unbarb.moderate.reading.json_pieces import document_pieces, is_json_lines, is_whole, line_pieces
from unbarb.moderate.reading.json_services import read_json
from unbarb.moderate.reading.layout import SEPARATORS, Layout, find_layout
from unbarb.moderate.reading.services.disqus import read_disqus
from unbarb.moderate.reading.services.whatsapp import is_whatsapp, read_whatsapp
from unbarb.moderate.reading.services.wordpress import read_wordpress
from unbarb.moderate.reading.services.youtube_takeout import is_takeout, read_takeout
from unbarb.moderate.reading.source import Source, open_source, printable
from unbarb.moderate.reading.tables import read_delimited
from unbarb.moderate.reading.xml_stream import root_name

_JSON_OPENING = re.compile(r'\s*+(\[\s*+(\[\s*+)?([{"]|\]\s*$)|\{\s*+")')
_MARKUP_OPENING = re.compile(r"\s*+<(\?xml|!doctype|html|rss|disqus)", re.IGNORECASE)
_XML_READERS = {"rss": ("WordPress", read_wordpress), "disqus": ("Disqus", read_disqus)}


def read_text_file(file: IO[bytes], name: str, context: Context) -> Iterator[Comment]:
    """Unless the user chose a format, the content and the extension of `name` decide."""
    source = open_source(file, context)
    if not source.head:
        return
    extension = re.sub(r"\.(gz|zst|bz2|xz)$", "", name.lower()).rpartition(".")[2]
    file_format = context.choices.file_format or _guess_format(source, extension)
    if file_format in ("json", "jsonl"):
        comments = read_json(
            line_pieces(source) if file_format == "jsonl" else document_pieces(source), context
        )
    else:
        comments = numbered(_read_other(source, file_format, context), context)
    for comment in comments:
        comment.problem = comment.problem or source.decoding_problem(comment.text)
        yield comment


def numbered(comments: Iterator[Comment], context: Context) -> Iterator[Comment]:
    for comment in comments:
        comment.former_row = context.former_rows.add(comment.fields)
        yield comment


def _guess_format(source: Source, extension: str) -> str:
    if _MARKUP_OPENING.match(source.head) or extension == "xml":
        return "xml"
    if _JSON_OPENING.match(source.head) and is_json_lines(source):
        return "jsonl"
    if extension in ("jsonl", "ndjson"):
        is_document = re.match(r"\s*+(\[\s*+[{\"]|\{[ \t\r]*+\n)", source.head)
        return "json" if is_document or is_whole(source.head) else "jsonl"
    if extension == "json" or _JSON_OPENING.match(source.head):
        return "jsonl" if is_json_lines(source) else "json"
    if is_whatsapp(source):
        return "whatsapp"
    return {"csv": "csv", "tsv": "csv", "tab": "csv", "txt": "likely text"}.get(extension, "unknown")


def _read_other(source: Source, file_format: str, context: Context) -> Iterator[Comment]:
    if file_format == "xml":
        return _read_xml(source, context)
    if file_format == "whatsapp":
        return read_whatsapp(source, context)
    wanted, separators = context.choices.column, "\t" if file_format == "tsv" else SEPARATORS
    if file_format != "text" and (layout := find_layout(source, wanted, separators)):
        if file_format in ("csv", "tsv") or wanted not in (None, "text") or _is_table(source, layout):
            rows = read_delimited(source, layout, context)
            as_it_is = wanted or context.choices.raw or not is_takeout(layout)
            return rows if as_it_is else read_takeout(rows, context)
        if file_format == "unknown":
            context.note("Read as plain text, one comment a line. If it is not, pass --format.")
    return _read_lines(source, context)


def _is_table(source: Source, layout: Layout) -> bool:
    # Excel's "Unicode Text" is a table in UTF-16, named .txt, and may have a single column.
    from_excel = source.encoding == "utf-16" and layout.match != Match.NO and not layout.above
    return layout.is_plainly_a_table or from_excel


def _read_xml(source: Source, context: Context) -> Iterator[Comment]:
    root = root_name(source.head)
    if root == "!doctype" and not re.search("<!doctype html", source.head, re.IGNORECASE):
        raise ScanError("This XML has a DOCTYPE, which can define entities. No export needs one: remove it.")
    if root not in _XML_READERS:
        raise ScanError("This is a web page, or XML from neither WordPress nor Disqus. Export CSV or JSON.")
    service, read = _XML_READERS[root]
    context.notify(f"Read as an export from {service}.")
    return read(source)


def _read_lines(source: Source, context: Context) -> Iterator[Comment]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            text = printable(line.rstrip("\r\n"))
            problem = source.decoding_problem(line)
            yield Comment(shown_text(text, context), line=number, fields={"text": text}, problem=problem)
