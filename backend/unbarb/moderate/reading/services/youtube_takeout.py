"""YouTube's comments and live chats in Google Takeout: a CSV file whose text cells are pieces of JSON."""

import re
from collections.abc import Iterator
from contextlib import suppress

from unbarb.moderate.comment import Comment
from unbarb.moderate.exact_json import loads
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.layout import Layout
from unbarb.moderate.reading.services.service import dig, pick

_TEXT_COLUMN = re.compile("(comment|live chat) text", re.IGNORECASE)


def is_takeout(layout: Layout) -> bool:
    names = {name.lower() for name in layout.header.values}
    return {"channel id", "price", "video id"} <= names and any(map(_TEXT_COLUMN.fullmatch, names))


def read_takeout(rows: Iterator[Comment], context: Context) -> Iterator[Comment]:
    """`rows` are the file's, read as a table."""
    context.notify("Read as an export from YouTube.")
    for comment in rows:
        fields = {name.lower().replace("live chat", "comment"): cell for name, cell in comment.fields.items()}
        if not comment.problem:
            comment.text = _shown(fields["comment text"])
            comment.id, comment.author = pick(fields, "comment id"), pick(fields, "channel id")
            comment.date, comment.scope = pick(fields, "comment create timestamp"), "YouTube"
            if video := pick(fields, "video id"):
                comment.url = f"https://www.youtube.com/watch?v={video}&lc={comment.id}"
        yield comment


def _shown(cell: str) -> str:
    with suppress(ValueError, RecursionError):  # Takeout leaves some quotation marks unescaped.
        pieces = loads(f"[{cell}]")
        if pieces and isinstance(older := dig(pieces[0], "takeoutSegments"), list):
            pieces = older
        if all(isinstance(piece, dict) for piece in pieces):
            return "".join(str(piece.get("text", "")) for piece in pieces)
    return cell
