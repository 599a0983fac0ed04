"""The parts of a comment that are not its author's prose: code, links and quoted lines."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

_ASIDE = regex.compile(
    r"""
      (?P<code>```(?s:.{1,20000}?)```|``[^`\n]{1,500}``|`(?<!\w`)[^`\n]{1,500}`(?!\w))
    | (?P<quote>^[ \t]{0,8}>(?=[ \t>"'“\[(@*\p{L}])[^\r\n]*)
    | (?P<link>\b(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'])
    """,
    regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE,
)


class Aside(NamedTuple):
    start: int
    end: int
    kind: str  # code, quote or link


def find_asides(text: str) -> Iterator[Aside]:
    for match in _ASIDE.finditer(text):
        yield Aside(match.start(), match.end(), str(match.lastgroup))


def mask_asides(text: str) -> str:
    """The text with each aside overwritten by one word of its length, so that patterns skip it."""
    return _ASIDE.sub(lambda match: "x" * len(match[0]), text)
