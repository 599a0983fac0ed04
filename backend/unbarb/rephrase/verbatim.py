"""The parts of a comment that a rewrite must copy exactly."""

import regex

from unbarb.rephrase.results import Range
from unbarb.text.prose import MARKUP, blank, find_asides, find_true_asides

QUOTATION = regex.compile(r'(?<!\w)"(?=\S)[^"\n]{1,400}(?<=\S)"(?!\w)|“[^“”\n]{1,400}”|«[^«»\n]{1,400}»')
_MARKUP = regex.compile(rf"{MARKUP}|[\[\]]|\*+|~~")
_CHUNK = regex.compile(r"""(?<![^\s(])[^\s("“'‘_^](?:[^\s"“”]{0,200}[^\s.,!?;:)"”'’_])?""")
_IDENTIFIER = regex.compile(
    r"^(?:[@#]|/?[ur]/)\w|\w@\w+\.\w|\w[_=\\]+\w|[{}]|\w\(\w|/\S*/|\w\.(?:com|org|net|io|py|js)\b|^--\w"
)


def find_quotations(text: str) -> list[Range]:
    """Words in quotation marks."""
    return [match.span() for match in QUOTATION.finditer(text)]


def find_literals(text: str) -> list[Range]:
    """Code, links, quoted lines, @names, addresses, paths and identifiers."""
    asides = [(start, end) for start, end, _ in find_true_asides(text)]
    prose = _MARKUP.sub(lambda match: " " * len(match[0]), blank(text, asides))
    return sorted([*asides, *(m.span() for m in _CHUNK.finditer(prose) if _IDENTIFIER.search(m[0]))])


def find_uncuttable(text: str) -> list[Range]:
    """What must not be spread over two passages."""
    return [*((start, end) for start, end, _ in find_asides(text)), *find_quotations(text)]
