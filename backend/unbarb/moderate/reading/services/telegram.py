"""Telegram Desktop's result.json, of one chat or of a whole account."""

from typing import Any

from unbarb.moderate.comment import Comment, Fields
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.markup import as_quotation
from unbarb.moderate.reading.services.service import Around, Service, elements, paragraphs, pick


def _recognizes(record: Fields) -> bool:
    names = ("from_id", "actor_id", "text_entities", "date_unixtime")
    is_old = "from" in record and isinstance(record.get("id"), int) and "date" in record
    is_typed = record.get("type") in ("message", "service") and "text" in record
    return is_typed and (is_old or any(name in record for name in names))


def _read(record: Fields, around: Around, context: Context) -> Comment | None:
    parts = record["text"] if isinstance(record["text"], list) else [record["text"]]
    answers = (pick(answer, "text") for answer in elements(record, "poll.answers"))
    text = paragraphs("".join(map(_shown, parts)).strip(), pick(record, "poll.question"), *answers)
    if record["type"] == "service" and not text:
        return None
    chat = around[-1] if around else {}
    own_id, chat_id = pick(record, "id"), pick(chat, "id")
    has_links = (pick(chat, "type") or "").endswith(("supergroup", "channel"))
    return Comment(
        text,
        own_id,
        pick(record, "reply_to_message_id"),
        pick(record, "from", "actor", "from_id"),
        pick(record, "date_unixtime", "date"),
        f"https://t.me/c/{chat_id}/{own_id}" if has_links and chat_id and own_id else None,
        scope=f"Telegram {chat_id}",  # Each chat counts its messages from 1.
    )


def _shown(part: Any) -> str:
    if not isinstance(part, dict):
        return "" if part is None else str(part)
    text = str(part.get("text", ""))
    forms = {"blockquote": f"\n{as_quotation(text)}\n", "pre": f"\n```\n{text}\n```\n", "code": f"`{text}`"}
    return forms.get(str(part.get("type")), text)


SERVICE = Service("Telegram", _recognizes, _read)
