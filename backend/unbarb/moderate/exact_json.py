"""JSON whose numbers are written as they were read: 1.10 keeps its zero, and 1e999 stays finite."""

import json
from dataclasses import dataclass
from typing import Any

_LONGEST_PLAIN_INTEGER = 100


@dataclass(frozen=True)
class Numeral:
    """A number that Python would spell another way."""

    text: str

    def __str__(self) -> str:
        return self.text


def _float(text: str) -> float | Numeral:
    return number if repr(number := float(text)) == text else Numeral(text)


def _integer(text: str) -> int | Numeral:
    return Numeral(text) if text == "-0" or len(text) > _LONGEST_PLAIN_INTEGER else int(text)


# Not strict, so that a tab typed inside a string is accepted.
loads = json.JSONDecoder(strict=False, parse_float=_float, parse_int=_integer).decode
_encode = json.JSONEncoder(ensure_ascii=False).encode


def dumps(value: Any) -> str:
    if isinstance(value, Numeral):
        return value.text
    try:
        return _encode(value)
    except TypeError:  # There is a Numeral inside.
        if isinstance(value, dict):
            return "{" + ", ".join(f"{dumps(name)}: {dumps(each)}" for name, each in value.items()) + "}"
        return "[" + ", ".join(map(dumps, value)) + "]"
