"""Names the encoding of a file that does not say."""

import codecs
import re

WESTERN = "Windows-1252"
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8",
}
# One code page a script: a few accents cannot tell the Latin ones apart.
_CODE_PAGES = ("cp1252", "cp1251", "cp932", "cp949", "gb18030")
# A common Russian word gets 0.1 or more, and "äöü" read as Russian 0.07.
_LEAST_CONFIDENCE = 0.08
# Without the characters that Windows-1252 spells by chance, as in CAFÉ” and groß“.
_SURELY_UTF8 = re.compile("[^\x00-\x7f\u0180-\u036f\u0700-\u07ff]")
_WORD = re.compile(rb"[\x40-\xff]++")
_THREE_BEYOND_ASCII = re.compile(rb"[\x80-\xff]{3}")
_NO_SIGN_OF_A_SCRIPT = {*range(0x80), *"…‘’“”•–—\xa0«»".encode(WESTERN)}


def encoding_of(head: bytes, is_whole: bool) -> str:
    for marks, name in _MARKS.items():
        if head.startswith(marks):
            return name
    return "utf-8" if _is_mostly_utf8(head, is_whole) else _code_page(head)


def is_garbled_utf8(western_text: str) -> bool:
    try:
        return bool(_SURELY_UTF8.search(western_text.encode(WESTERN, "surrogateescape").decode()))
    except UnicodeError:
        return False


def _is_mostly_utf8(head: bytes, is_whole: bool) -> bool:
    """So that a damaged byte costs its own row, and does not garble the others."""
    sound, marked = (
        codecs.getincrementaldecoder("utf-8")(errors).decode(head, is_whole)
        for errors in ("ignore", "replace")
    )
    return len(marked) == len(sound) or len(marked) - len(sound) <= len(_SURELY_UTF8.findall(sound))


def _code_page(head: bytes) -> str:
    """chardet judges a language: the English around a word would outvote it, and "café" alone is Russian."""
    words = [word for word in _WORD.findall(head) if _letters_beyond_ascii(word)]
    words = [word for word in words if not is_garbled_utf8(word.decode(WESTERN, "surrogateescape"))]
    if not any(_THREE_BEYOND_ASCII.search(word) and len(_letters_beyond_ascii(word)) >= 3 for word in words):
        return WESTERN
    import chardet  # Few files need it.

    found = chardet.detect(b" ".join(words), include_encodings=_CODE_PAGES)
    return found["encoding"] if found["encoding"] and found["confidence"] >= _LEAST_CONFIDENCE else WESTERN


def _letters_beyond_ascii(word: bytes) -> set[int]:
    return set(word) - _NO_SIGN_OF_A_SCRIPT
