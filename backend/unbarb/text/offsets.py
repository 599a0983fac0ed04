"""Python counts code points; JavaScript and Java count UTF-16 units, two for an emoji."""

import re
from bisect import bisect_left
from collections.abc import Callable


def utf16_converter(text: str) -> Callable[[int], int]:
    """A function from a code point offset into `text` to the same place in UTF-16 units."""
    double_width = [match.start() for match in re.finditer("[\U00010000-\U0010ffff]", text)]
    return lambda offset: offset + bisect_left(double_width, offset)
