"""Discord: DiscordChatExporter's JSON, and the API's messages."""

from unbarb.moderate.comment import Comment, Fields
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.services.service import Around, Service, elements, paragraphs, pick, written

_NOTICES = (
    *("RecipientAdd", "RecipientRemove", "Call", "ChannelIconChange", "ChannelPinnedMessage"),
    *("GuildMemberJoin", "ThreadCreated"),
    *(1, 2, 3, 5, 6, 7, 18),  # the same, as the API numbers them
)


def _recognizes(record: Fields) -> bool:
    is_message = isinstance(record.get("author"), dict) and isinstance(record.get("content"), str)
    return is_message and any(name in record for name in ("timestampEdited", "edited_timestamp", "isPinned"))


def _read(record: Fields, around: Around, context: Context) -> Comment | None:
    if record.get("type") in _NOTICES:
        return None
    export = around[-1] if around else {}
    own_id = pick(record, "id")
    guild = pick(export, "guild.id") or pick(record, "guild_id")
    channel = pick(export, "channel.id") or pick(record, "channel_id")
    return Comment(
        paragraphs(record["content"], _forwarded(record), _poll(record)),
        own_id,
        pick(record, "reference.messageId", "message_reference.message_id"),
        pick(record, "author.name", "author.username", "author.nickname"),
        pick(record, "timestamp"),
        guild
        and channel
        and f"https://discord.com/channels/{'@me' if guild == '0' else guild}/{channel}/{own_id}",
    )


def _forwarded(record: Fields) -> str:
    """It names no author, and so is held against whoever forwarded it."""
    snapshots = (written(each, "message.content") for each in elements(record, "message_snapshots"))
    return paragraphs(written(record, "forwardedMessage.content"), *snapshots)


def _poll(record: Fields) -> str:
    answers = (pick(each, "poll_media.text") for each in elements(record, "poll.answers"))
    return paragraphs(pick(record, "poll.question.text"), *answers)


SERVICE = Service("Discord", _recognizes, _read)
