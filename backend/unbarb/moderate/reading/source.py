"""Opens a file or a pipe as text, with a look at its beginning that consumes nothing."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import IO, Any, TextIO

from unbarb.moderate.comment import ScanError
from unbarb.moderate.reading.context import Context
from unbarb.moderate.reading.encoding import WESTERN, encoding_of, is_garbled_utf8
from unbarb.moderate.reading.limits import LONGEST_LINE, check_expansion, too_long

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_HEAD_BYTES = 1 << 20
_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
    # Pushshift's dumps have a window of 2 GB.
    b"\x28\xb5\x2f\xfd": lambda file: zstd.open(
        file, options={zstd.DecompressionParameter.window_log_max: 31}
    ),
}
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile)
_NOT_TEXT = {
    b"PK\x03\x04": "an archive inside another. Unpack the outer one",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook. Save the sheet as .xlsx or CSV",
    b"%PDF-": "a PDF. Export the comments as CSV or JSON",
}
# What errors="surrogateescape" leaves in place of a byte that it cannot decode.
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Source:
    head: str
    stream: TextIO  # from the very beginning, line endings untouched
    encoding: str
    assumed_western: bool = False

    def head_lines(self) -> io.StringIO:
        return io.StringIO(self.head, newline="")

    def lines(self) -> Iterator[str]:
        for number in count(1):
            if not (line := self.stream.readline(LONGEST_LINE + 1)):
                return
            if len(line) > LONGEST_LINE:
                raise too_long(f"Line {number}", LONGEST_LINE)
            yield line

    def decoding_problem(self, raw: str) -> str | None:
        if self.assumed_western and is_garbled_utf8(raw):
            return "It is UTF-8, and the file's beginning is not. Pass --encoding utf-8 to read it."
        if not _UNDECODED.search(raw):
            return None
        example = "cp1252" if self.encoding.startswith("utf") else "utf-8"
        return (
            f"It is not valid {self.encoding}. Mend it, or if the whole file has another encoding, "
            f"name that, as in --encoding {example}."
        )


def printable(raw: str) -> str:
    return _UNDECODED.sub("\ufffd", raw)


def open_source(file: IO[bytes], context: Context) -> Source:
    head, file = _unpacked(file)
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise ScanError(f"This is not a text file: it is {kind}.")

    name = context.choices.encoding or encoding_of(head, is_whole=len(head) < _HEAD_BYTES)
    try:
        stream = io.TextIOWrapper(file, name, errors="surrogateescape", newline="")
    except LookupError:
        raise ScanError(f"There is no encoding named {name!r}. Try utf-8, utf-16 or cp1252.") from None
    codec = codecs.lookup(name).name
    if not codec.startswith("utf") and not context.choices.encoding:
        context.note(f"Read as {name}, as it is not UTF-8. If letters look wrong, pass --encoding.")
    text = codecs.getincrementaldecoder(codec)("replace").decode(head)
    if text.count("\0") > 1 + len(text) // 10:
        raise ScanError(f"This is not {codec} text. If it is UTF-16, pass --encoding utf-16-le.")
    if text.startswith("\ufeff"):
        stream.read(1)
    assumed_western = name == WESTERN and not context.choices.encoding
    return Source(text.removeprefix("\ufeff"), stream, codec, assumed_western)


@contextmanager
def explained_read_errors() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ScanError(f"The file is cut short or damaged ({error}). Download it again.") from error
    except UnicodeError as error:
        raise ScanError("The file is cut short, or is in another encoding. Try --encoding.") from error


def peek(file: IO[bytes]) -> tuple[bytes, io.BufferedReader]:
    """The beginning, and the whole."""
    head = file.read(_HEAD_BYTES)
    return head, io.BufferedReader(_Rewound(head, file))


def _unpacked(file: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    head, whole = peek(file)
    for signature, unpack in _UNPACKERS.items():
        if head.startswith(signature):
            return peek(io.BufferedReader(_Guarded(unpack(whole), whole.raw.tell)))
    return head, whole


class _Rewound(io.RawIOBase):
    """Replays what was read from a stream that cannot seek, and then reads on."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest
        self._position = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


class _Guarded(_Rewound):
    """Stops a small file that unpacks to a vast one."""

    def __init__(self, unpacked: IO[bytes], packed_position: Callable[[], int]) -> None:
        super().__init__(b"", unpacked)
        self._packed_position = packed_position

    def readinto(self, buffer: Any) -> int:
        check_expansion(self._packed_position(), self.tell())
        return super().readinto(buffer)
