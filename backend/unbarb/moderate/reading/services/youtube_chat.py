"""The chat of a YouTube stream, as yt-dlp saves it: the page's own actions, one a line."""

import re
from typing import Any

from unbarb.moderate.comment import Comment, Fields
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.services.service import Around, Service, dig, elements, pick

_ITEMS = ("addChatItemAction.item", "replaceChatItemAction.replacementItem")
_ACTION = re.compile(r"\w{0,40}(ChatItem|[lL]iveChat)\w{0,40}(Action|Command)")


def _recognizes(record: Fields) -> bool:
    """Any action. Those that add no message, such as banners and deletions, are passed over."""
    names = (name for name, value in record.items() if isinstance(value, dict))
    return "replayChatItemAction" not in record and any(map(_ACTION.fullmatch, names))


def _read(record: Fields, around: Around, context: Context) -> Comment | None:
    item = next(filter(None, (dig(record, path) for path in _ITEMS)), None)
    # An item is named by its kind: a text, a paid message, a member's greeting and so on.
    message = next(iter(item.values())) if isinstance(item, dict) else None
    runs, author = elements(message, "message.runs"), pick(message, "authorName.simpleText")
    if not runs or dig(item, "liveChatViewerEngagementMessageRenderer"):
        return None
    return Comment(
        "".join(map(_shown, runs)), pick(message, "id"), None, author, pick(message, "timestampUsec")
    )


def _shown(run: Any) -> str:
    if dig(run, "emoji.isCustomEmoji") and (names := elements(run, "emoji.shortcuts")):
        return str(names[0])
    return str(dig(run, "text") or dig(run, "emoji.emojiId") or "")


SERVICE = Service("YouTube", _recognizes, _read)
