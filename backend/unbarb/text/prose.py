"""The parts of a comment that are not its author's prose: code, links and quotations."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from unbarb.stopping import check

_TAG_OPTIONS = r"(?:(?:[=:]|[ ]\w+=)[^\]\n]{0,300})?"
_ASIDE = regex.compile(
    rf"""
      (?P<code>```(?s:.{{1,20000}}?)```|``[^`\n]{{1,500}}``|`(?<!\w`)[^`\n]{{1,500}}`(?!\w))
    | (?P<quote>^[ \t]{{0,8}}>(?!>+[\d/])(?=[ \t>"'“\[(@*\p{{L}}])[^\r\n]*)
    | (?P<link>\b(?:https?://|www\.)[^\s<>"\[\]]*[^\s<>".,;:!?)\[\]'])
    | \[(?P<tag>quote|code){_TAG_OPTIONS}\]
    """,
    regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE,
)
_BLOCK_TAG = regex.compile(rf"\[(/?)(quote|code){_TAG_OPTIONS}\]", regex.IGNORECASE)
# Signs that format a comment and say nothing: BBCode, backticks, >>123 replies and the > of a quotation.
MARKUP = (
    r"(?i:\[/?(?:[bius]|img|spoiler|center|(?:quote|code|url|colou?r|size|font|list)(?:=[^\]\s]{0,300})?)\])"
    r"|`+|>>\d+|(?m:(?<=^[ \t>]{0,16})>)"
)
_MARKUP = regex.compile(MARKUP)
_LETTER = regex.compile(r"\p{L}")
_LOOKS_LIKE_CODE = regex.compile(r"[_={}\[\]<>\\]|\w\(|/\w+/|\w[.:]\w|^[-$./#]+\w|\p{Ll}\p{Lu}")
_PHRASE = regex.compile(r"(?<!\S)[\p{L}']+,? [\p{L}']+,? [\p{L}']+(?!\S)")
_CHUNKS_FOR_ONE_OF_CODE = 5


class Aside(NamedTuple):
    start: int
    end: int
    kind: str  # code, quote or link


def find_asides(text: str, quotes: bool = True) -> Iterator[Aside]:
    """Everything that is marked up as code, a link or a quotation, in order."""
    block_ends, position = _block_ends(text), 0
    while match := _ASIDE.search(text, position, concurrent=False):
        check()
        kind = (match["tag"] or str(match.lastgroup)).lower()
        end = block_ends.get(match.start()) if match["tag"] else match.end()
        if end is None or (kind == "quote" and not quotes):
            position = match.start() + 1
        else:
            yield Aside(match.start(), end, kind)
            position = end


def find_true_asides(text: str) -> list[Aside]:
    """Without what only poses as one: words in backticks, and a quotation or code that is all there is."""
    asides = list(find_asides(text))
    if not asides:
        return []
    rest = _MARKUP.sub("", blank(text, (aside for aside in asides if aside.kind != "link")))
    alone = not _LETTER.search(rest)
    if not rest.strip() and all(aside.kind != "code" for aside in asides):
        asides = list(find_asides(text, quotes=False))
    return [
        aside
        for aside in asides
        if aside.kind != "code" or (not alone and is_code(text[aside.start : aside.end]))
    ]


def keep_quotations(text: str) -> str:
    """The quotations at their own offsets, with line breaks in place of the rest. Empty if there are none."""
    kept = ""
    for start, end, kind in find_true_asides(text):
        if kind == "quote":
            kept += "\n" * (start - len(kept)) + text[start:end]
    return kept


def mask_asides(text: str) -> str:
    """The text with each aside overwritten by one word of its length, so that patterns skip it."""
    return blank(text, find_asides(text), "x")


def blank_quotations_and_code(text: str) -> str:
    """The text with spaces in their place, so that a part of it can be judged alone as the author's."""
    return blank(text, (aside for aside in find_true_asides(text) if aside.kind != "link"))


def blank(text: str, ranges: Iterable[tuple[int, int] | Aside], filler: str = " ") -> str:
    """The text with the filler over the ranges, so that offsets hold. Ranges may overlap."""
    parts, position = [], 0
    for start, end in sorted(each[:2] for each in ranges):
        if end > position:
            parts += [text[position:start], filler * (end - max(start, position))]
            position = end
    return "".join(parts) + text[position:]


def _block_ends(text: str) -> dict[int, int]:
    """Where each BBCode quotation or code block ends, by its start. They nest; an unclosed one is none."""
    ends = {}
    opened: dict[str, list[int]] = {"quote": [], "code": []}
    for tag in _BLOCK_TAG.finditer(text, concurrent=False):
        starts = opened[tag[2].lower()]
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            ends[starts.pop()] = tag.end()
    return ends


def is_code(aside: str) -> bool:
    """Whether what is marked up as code looks like it, and not like ordinary words."""
    content = _MARKUP.sub(" ", aside)
    if "\n" not in content and _PHRASE.search(content):
        return False
    chunks = content.split()
    return _CHUNKS_FOR_ONE_OF_CODE * sum(bool(_LOOKS_LIKE_CODE.search(c)) for c in chunks) >= len(chunks)
