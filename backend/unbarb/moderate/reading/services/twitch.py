"""Twitch: a video's chat, as TwitchDownloader saves it."""

from unbarb.moderate.comment import Comment, Fields
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.services.service import Around, Service, dig, elements, pick, written


def _recognizes(record: Fields) -> bool:
    return "commenter" in record and isinstance(record.get("message"), dict)


def _read(record: Fields, around: Around, context: Context) -> Comment:
    pieces = [str(dig(each, "text") or "") for each in elements(record, "message.fragments")]
    video = pick(record, "content_id")
    seconds = (pick(record, "content_offset_seconds", "contentOffsetSeconds") or "0").partition(".")[0]
    return Comment(
        written(record, "message.body") or "".join(pieces),
        pick(record, "_id", "id"),
        None,
        pick(record, "commenter.display_name", "commenter.displayName", "commenter.name", "commenter"),
        pick(record, "created_at", "createdAt"),
        video and f"https://www.twitch.tv/videos/{video}?t={seconds}s",
    )


SERVICE = Service("Twitch", _recognizes, _read)
