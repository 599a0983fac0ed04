"""Steps through a JSON document of any size, one value at a time, and knows what line it is on."""

import json
from collections.abc import Iterator
from typing import Any, NoReturn, TextIO

from unbarb.moderate.rows import ScanError

# Not strict, so that a tab typed inside a string is accepted.
DECODER = json.JSONDecoder(strict=False)
_CHUNK = 1 << 16
# A value that ends or fails this near the end of the buffer may only have been cut off.
_MARGIN = 16


class JsonStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._buffer = ""
        self._position = 0
        self.line = 1

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while self._position < len(self._buffer) or self._read_more():
            character = self._buffer[self._position]
            if not character.isspace():
                return character
            self._advance(self._position + 1)
        return ""

    def value(self) -> tuple[Any, str]:
        """The next value, and its source text."""
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._position)
            except json.JSONDecodeError as error:
                cut_off = error.pos > len(self._buffer) - _MARGIN or error.msg.startswith("Unterminated")
                if cut_off and self._read_more():
                    continue
                self._advance(error.pos)
                self._fail(error.msg.removesuffix(" starting at"))
            except (ValueError, RecursionError):
                self._fail("A value is too long or too deeply nested")
            if end > len(self._buffer) - _MARGIN and self._read_more():
                continue
            raw = self._buffer[self._position : end]
            self._advance(end)
            return value, raw

    def elements(self) -> Iterator[None]:
        """Stops before each element of the array that comes next. The caller consumes the element."""
        return self._members("[", "]")

    def keys(self) -> Iterator[str]:
        """Stops before each value of the object that comes next. The caller consumes the value."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                self._fail("Expecting a name in double quotes")
            key, _ = self.value()
            self._expect(":")
            yield key

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._expect(",")
        self._expect(closing)

    def _expect(self, character: str) -> None:
        if self.peek() != character:
            self._fail(f"Expecting {character!r}" if self.peek() else "The file ends too soon")
        self._advance(self._position + 1)

    def _advance(self, position: int) -> None:
        self.line += self._buffer.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        # Doubling keeps a huge value from being parsed once for every chunk.
        more = self._stream.read(max(_CHUNK, len(self._buffer) - self._position))
        if more:
            self._buffer, self._position = self._buffer[self._position :] + more, 0
        return bool(more)

    def _fail(self, cause: str) -> NoReturn:
        raise ScanError(f"Line {self.line} is not valid JSON: {cause}. Mend it, or export the file again.")
