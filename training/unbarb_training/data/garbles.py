"""The mistakes that a small rewriter makes, made on purpose, so that its encoder learns to see them."""

import random
import re
from collections.abc import Iterator, Sequence

from unbarb.rephrase.edits import apply_edits, edits_between
from unbarb.rephrase.results import Edit, Range

_LONGEST_SENTENCE = 110
_LONGEST_REPLACEMENT = 30
_WORD = re.compile(r"\S+\s*")


def right_and_wrong(pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[str, tuple[Range, ...]]]:
    """For each sentence and its rewrite: the rewrite, and a wrong one with the place of its fault."""
    rng = random.Random(0)
    edited = [(text, edits_between(text, rewrite)) for text, rewrite in pairs]
    stock = [
        words
        for _, edits in edited
        for edit in edits
        if (words := edit.replacement.strip()) and words[0].islower() and len(words) <= _LONGEST_REPLACEMENT
    ]
    for text, edits in edited:
        right = apply_edits(text, edits)
        if not edits or not stock or len(right) > _LONGEST_SENTENCE:
            continue
        index = rng.randrange(len(edits))
        start = len(apply_edits(text[: edits[index].start], edits[:index]))
        slip = _slip(right, start, start + len(edits[index].replacement), rng.choice(stock), rng)
        if slip and (wrong := apply_edits(right, [slip]).strip()) and wrong.split() != right.split():
            yield right, ()
            # A fault shows at its joints, so the place reaches into the next word.
            yield wrong, ((slip.start - 1, _next_word_end(wrong, slip.start + len(slip.replacement))),)


def _slip(text: str, start: int, end: int, stock: str, rng: random.Random) -> Edit | None:
    """A stock phrase where it does not belong, a needed word left out, or a stutter."""
    words = list(_WORD.finditer(text))
    touched = [word for word in words if word.start() < max(end, start + 1) and start < word.end()]
    if not touched:
        return None
    first, last = touched[0].start(), touched[-1].start() + len(touched[-1][0].rstrip(" .,!?"))
    kind = rng.choices(["stock", "gap", "stutter"], [7, 2, 0.6])[0]
    if kind == "stutter":
        return Edit(first, first, f"{text[first:last]} ")
    if kind == "gap":
        return Edit(max(0, first - 1), last, "") if first else None
    if not first:
        stock = stock[0].upper() + stock[1:] if text[0].isupper() else stock
    return Edit(first, last, stock) if text[start:end].strip() else Edit(first, first, f"{stock} ")


def _next_word_end(text: str, start: int) -> int:
    following = _WORD.search(text, start)
    return following.start() + len(following[0].rstrip()) if following else len(text)
