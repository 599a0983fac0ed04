"""HTML, entities and BBCode as the text that a reader sees.

Quotations become `>` lines and code goes in backticks, which is how the detector knows them.
"""

import html
import re
from html.parser import HTMLParser

from unbarb.moderate.reading.limits import LONGEST_MARKUP

_BLOCKS = (
    "p div blockquote aside pre ul ol dl table h1 h2 h3 h4 h5 h6 hr details figure section article header"
)
_LINES = "br li dt dd tr summary figcaption footer"
_INLINE = (
    "a abbr acronym b bdi big center cite code del em font i img ins kbd mark q s samp small span strike "
    "strong sub sup tbody td th thead time tt u var wbr svg use path picture source video audio iframe"
)
_BREAKS = dict.fromkeys(_BLOCKS.split(), 2) | dict.fromkeys(_LINES.split(), 1)
_NAMES = "|".join([*_BREAKS, *_INLINE.split()])
_VALUE = r"""(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
_ATTRIBUTE = rf"\s++(?:[\w:-]++\s*+=\s*+{_VALUE}|open|controls|hidden|download|\w++-[\w-]++)"
_TAG = rf"</?(?:{_NAMES})(?:{_ATTRIBUTE})*+\s*+/?>"
_ENTITY = r"&(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});"
# Anything else in angle brackets, such as <you idiot>, is kept as text.
_MARKUP_OR_SIGN = re.compile(rf"({_TAG}|{_ENTITY})|[<&]", re.IGNORECASE)
_SURELY_HTML = re.compile(rf"</(?:{_NAMES})>|<br ?/?>|<p>", re.IGNORECASE)
_QUOTE_CLASS = re.compile(r"(^|[\s_])(quote|onebox|quotecontent|bbCodeQuote)($|\s)")
_BBCODE = re.compile(
    r"\[(/?)(quote|code|b|i|u|s|url|img|colou?r|size|font|spoiler|center|left|right|list|email|user|attachment)"
    r"((?:[=:]| \w+=)[^\]\n]{0,300})?\]",
    re.IGNORECASE,
)
_BBCODE_BLOCKS = {"quote": "blockquote", "code": "pre"}
_SIGN_OF_MARKUP = re.compile(r"[<&\[]")
_NEEDS_PARSING = re.compile(r"[<&\r\n]")
_PHPBB_XML = re.compile(r"<([rt])>.*</\1>\s*", re.DOTALL)


def readable(text: str) -> str:
    """For text of unknown kind. Without plain signs of markup, it comes back as it is."""
    if len(text) > LONGEST_MARKUP or not _SIGN_OF_MARKUP.search(text):
        return text
    if _PHPBB_XML.fullmatch(text):  # phpBB stores the BBCode that was typed, wrapped in tags of its own.
        text = re.sub(r"<[^<>]+>", "", re.sub(r"<br/>\n?", "\n", text))
    source = text if _SURELY_HTML.search(text) else text.replace("<", "&lt;")
    converted = _bbcode_as_html(source)
    return from_html(converted) if "<" in converted else unescape(text)


def unescape(text: str) -> str:
    """Only whole entities, so that ?a=1&copy=2 stays a link."""
    return re.sub(_ENTITY, lambda found: html.unescape(found[0]), text) if "&" in text else text


def from_html(source: str) -> str:
    if len(source) > LONGEST_MARKUP:
        return source
    if not _NEEDS_PARSING.search(source):
        return source.strip()
    reader = _HtmlReader()
    reader.feed(_MARKUP_OR_SIGN.sub(lambda found: found[1] or html.escape(found[0]), source))
    reader.close()
    return "".join(reader.parts).strip()


def as_quotation(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.splitlines())


def _bbcode_as_html(source: str) -> str:
    """Only tags that come in pairs: the [i] of a[i] is none."""
    replacements: dict[int, str] = {}
    opened: dict[str, list[int]] = {}
    for tag in _BBCODE.finditer(source):
        starts = opened.setdefault(name := tag[2].lower(), [])
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            element = _BBCODE_BLOCKS.get(name, "span")
            replacements |= {starts.pop(): f"<{element}>", tag.start(): f"</{element}>"}
    return _BBCODE.sub(lambda tag: replacements.get(tag.start(), tag[0]), source) if replacements else source


class _HtmlReader(HTMLParser):
    """Line breaks in the source are kept, as comment systems show them."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._owed_breaks = 1
        self._containers: list[bool] = []  # for each that is open, whether it is in a quotation
        self._in_pre = False
        self._code_opened_at: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        classes = attributes.get("class") or ""
        if tag in ("blockquote", "aside", "div"):
            self._containers.append(
                self._quoting or tag == "blockquote" or bool(_QUOTE_CLASS.search(classes))
            )
        elif tag == "img" and re.search("emoji|smil", classes):
            self._write(attributes.get("alt") or "")
        self._boundary(tag, opening=True)

    def handle_endtag(self, tag: str) -> None:
        self._boundary(tag, opening=False)
        if tag in ("blockquote", "aside", "div") and self._containers:
            self._containers.pop()

    def handle_data(self, data: str) -> None:
        for breaks, line in re.findall(r"([\r\n]*)([^\r\n]*)", data):
            self._break(min(2, breaks.count("\n") or len(breaks)))
            self._write(line.lstrip() if self._owed_breaks and not self._in_pre else line)

    @property
    def _quoting(self) -> bool:
        return bool(self._containers) and self._containers[-1]

    def _boundary(self, tag: str, opening: bool) -> None:
        if tag == "pre" and opening != self._in_pre:
            self._break(1)
            self._write("```")
            self._break(1)
            self._in_pre = opening
        elif tag == "code" and not self._in_pre:
            self._code_boundary(opening)
        elif tag in ("td", "th") and not opening:
            self._write(" ")
        else:
            self._break(_BREAKS.get(tag, 0))

    def _code_boundary(self, opening: bool) -> None:
        """Single backticks hold one line only."""
        self._write("`")
        opened_at, self._code_opened_at = self._code_opened_at, len(self.parts) - 1 if opening else None
        if opened_at is not None and not opening and "\n" in "".join(self.parts[opened_at:]):
            self.parts[opened_at] = self.parts[-1] = "```"

    def _break(self, count: int) -> None:
        self._owed_breaks = max(self._owed_breaks, count)

    def _write(self, text: str) -> None:
        if text and self._owed_breaks:
            self.parts.append("\n" * self._owed_breaks + "> " * self._quoting)
            self._owed_breaks = 0
        self.parts.append(text)
