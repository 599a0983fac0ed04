"""Mastodon: the API's statuses, and the outbox of an account's archive."""

from unbarb.moderate.comment import Comment, Fields
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.markup import from_html
from unbarb.moderate.reading.services.service import Around, Service, elements, paragraphs, pick, written


def _recognizes(record: Fields) -> bool:
    is_status = isinstance(record.get("account"), dict) and "content" in record
    is_activity = record.get("type") in ("Create", "Announce") and "actor" in record
    return (
        (is_status and "in_reply_to_id" in record)
        or is_activity
        or {"attributedTo", "content"} <= record.keys()
    )


def _read(record: Fields, around: Around, context: Context) -> Comment | None:
    if "account" in record:
        status = record.get("reblog") or record  # A boost is held against whoever wrote it.
        return Comment(
            paragraphs(
                pick(status, "spoiler_text"),
                from_html(written(status, "content")),
                *(pick(option, "title") for option in elements(status, "poll.options")),
            ),
            pick(status, "id"),
            pick(status, "in_reply_to_id"),
            pick(status, "account.acct", "account.username"),
            pick(status, "created_at"),
            pick(status, "url", "uri"),
        )
    note = record.get("object", record)
    if not isinstance(note, dict):
        return None  # An archive has only the address of what was boosted.
    options = (pick(option, "name") for option in elements(note, "oneOf") + elements(note, "anyOf"))
    return Comment(
        paragraphs(from_html(written(note, "summary")), from_html(written(note, "content")), *options),
        pick(note, "id"),
        pick(note, "inReplyTo"),
        pick(note, "attributedTo") or pick(record, "actor"),
        pick(note, "published") or pick(record, "published"),
        pick(note, "url", "id"),
    )


SERVICE = Service("Mastodon", _recognizes, _read)
