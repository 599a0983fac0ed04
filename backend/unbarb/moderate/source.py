"""Opens a file or a pipe as text, with a look at its beginning that consumes nothing."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO, TextIO, cast

import chardet

from unbarb.moderate.rows import Notify, ScanError

_HEAD_BYTES = 1 << 20
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet or a zip archive. Save the sheet as CSV, or unpack the archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook. Save the sheet as CSV",
    b"%PDF-": "a PDF. Export the comments as CSV or JSON",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard. Pipe it in: zstd -dc FILE | unbarb scan -",
    b"\xfd7zXZ": "compressed with xz. Pipe it in: xz -dc FILE | unbarb scan -",
    b"BZh91AY": "compressed with bzip2. Pipe it in: bzip2 -dc FILE | unbarb scan -",
}
# What errors="surrogateescape" leaves in place of a byte that it cannot decode.
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Source:
    head: str
    stream: TextIO  # from the very beginning, line endings untouched
    encoding: str

    def head_lines(self) -> io.StringIO:
        return io.StringIO(self.head, newline="")

    def decoding_problem(self, raw: str) -> str | None:
        if not _UNDECODED.search(raw):
            return None
        example = "utf-8" if self.encoding == "cp1252" else "cp1252"
        return f"It is not valid {self.encoding}. Name the file's encoding, as in --encoding {example}."


def printable(raw: str) -> str:
    return _UNDECODED.sub("\ufffd", raw)


def open_source(file: BinaryIO, encoding: str | None, notify: Notify) -> Source:
    head, file = _peek(file)
    if head.startswith(b"\x1f\x8b"):
        head, file = _peek(cast(BinaryIO, gzip.GzipFile(fileobj=file)))
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise ScanError(f"This is not a text file: it is {kind}.")

    name = encoding or _guess_encoding(head)
    try:
        stream = io.TextIOWrapper(file, name, errors="surrogateescape", newline="")
    except LookupError:
        raise ScanError(f"There is no encoding named {name!r}. Try utf-8, utf-16 or cp1252.") from None
    name = codecs.lookup(name).name
    if name == "cp1252" and not encoding:
        notify("Read as Windows-1252, as it is not UTF-8. If letters look wrong, pass --encoding.")
    text = codecs.getincrementaldecoder(name)("replace").decode(head)
    if text.count("\0") > 1 + len(text) // 10:
        raise ScanError(f"This is not {name} text. If it is UTF-16, pass --encoding utf-16-le.")
    if text.startswith("\ufeff"):
        stream.read(1)
    return Source(text.removeprefix("\ufeff"), stream, name)


@contextmanager
def explained_read_errors() -> Iterator[None]:
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ScanError(f"The gzip file is cut short or damaged ({error}). Download it again.") from error
    except UnicodeError as error:
        raise ScanError("The file is cut short, or is in another encoding. Try --encoding.") from error


def _guess_encoding(head: bytes) -> str:
    # Windows-1252 accepts nearly any bytes, so one damaged row must not turn a UTF-8 file into it.
    could_be_legacy = not head.isascii() and head.decode("utf-8", "ignore").isascii()
    allowed = [*_UNICODE, "cp1252"] if could_be_legacy else _UNICODE
    guess = chardet.detect(head, include_encodings=allowed, no_match_encoding="utf-8", max_bytes=_HEAD_BYTES)
    return guess["encoding"] or "utf-8"


def _peek(file: BinaryIO) -> tuple[bytes, BinaryIO]:
    head = file.read(_HEAD_BYTES)
    return head, cast(BinaryIO, io.BufferedReader(_Rewound(head, file)))


class _Rewound(io.RawIOBase):
    """Replays what was read from a stream that cannot seek, and then reads on."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
