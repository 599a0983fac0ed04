"""What the readers produce, whatever the file's format."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any

from unbarb.errors import UnbarbError

Fields = dict[str, Any]
# Tells the user how their file was understood, wherever that could surprise them.
Notify = Callable[[str], None]


class ScanError(UnbarbError):
    """The scan cannot start, or cannot go on."""


@dataclass(frozen=True)
class Row:
    """One comment's record. With a `problem` it is not scanned, and `fields` is what could be saved."""

    line: int
    fields: Fields
    text: str = ""
    problem: str | None = None


def unused_name(name: str, taken: Container[str]) -> str:
    """`name`, or else `name (2)`, `name (3)` and so on, so that no field hides another."""
    candidate, copy = name, 1
    while candidate in taken:
        copy += 1
        candidate = f"{name} ({copy})"
    return candidate
