"""What a service's module says about its JSON, and helps for reading records that may lack any field."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from unbarb.moderate.comment import Comment, Fields
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.roles import as_string

Around = tuple[Fields, ...]  # the objects that enclose a record, the nearest last


@dataclass(frozen=True)
class Service:
    name: str
    recognizes: Callable[[Fields], bool]
    read: Callable[[Fields, Around, Context], Comment | None]  # None for a record that nobody wrote
    replies: tuple[str, ...] = ()  # unusual dotted names under which a record holds further ones
    survey: Callable[[Fields, Context], None] = lambda fields, context: None  # sees the other objects

    def take_replies(self, record: Fields) -> list[Any]:
        """Removes them from the record, since each gets a row of its own."""
        taken = []
        for path in (*self.replies, "replies", "children", "comments"):
            if (value := dig(record, path)) is None:
                continue
            if any(isinstance(each, dict) for each in (value if isinstance(value, list) else [value])):
                wrapper, _, name = path.rpartition(".")
                taken.append((dig(record, wrapper) if wrapper else record).pop(name))
        return taken


def dig(value: Any, path: str) -> Any:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def pick(record: Any, *paths: str) -> str | None:
    """The first of these dotted names that holds text or a number."""
    for path in paths:
        if text := as_string(dig(record, path)):
            return text
    return None


def written(record: Any, *paths: str) -> str:
    """As `pick`, but with the white space that the writer typed."""
    for path in paths:
        if as_string(value := dig(record, path)):
            return str(value)
    return ""


def count(record: Any, path: str) -> int:
    """A number that the record states, or the length of a list."""
    value = dig(record, path)
    return len(value) if isinstance(value, list) else value if isinstance(value, int) else 0


def elements(record: Any, path: str) -> list[Any]:
    return value if isinstance(value := dig(record, path), list) else []


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))
