"""Writes the model's lower-case answer back in the writer's own spelling, spacing and casing."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import regex

from unbarb.rephrase.generators.t5.pieces import CLOSING, Piece

_FUNCTION_WORDS = frozenset(
    """a about all also am an and any are as at be because been being but by can could did do does even
    for from get go had has have he her here him his how i if in into is it its just like me more
    much my no not now of off on one only or our out really she should so some such than that the
    their them then there these they this those to too u up us very was we well were what when where
    which who why will with would you your yourself you're you'd you'll you've it's that's he's
    she's they're i'm don't stop please""".split()
)
_AN = regex.compile(r"(?!uni|us[eu]|eu|one)[aeiou]|hour|hono|hone")


def _align(source: Sequence[Piece], output: Sequence[Piece]) -> dict[int, int]:
    """The source piece that each output piece copies, if it copies one."""
    matcher = SequenceMatcher(None, [p.form for p in source], [p.form for p in output], autojunk=False)
    return {block.b + i: block.a + i for block in matcher.get_matching_blocks() for i in range(block.size)}


def restore(sentence: str, source: Sequence[Piece], output: Sequence[Piece]) -> str:
    copies = _align(source, output)
    written = [sentence[piece.start : piece.end] for piece in source]
    prose = "".join(text for text, piece in zip(written, source, strict=True) if piece.is_word)
    spellings = {p.form: text for p, text in zip(source, written, strict=True) if p.fixed or p.start > 0}
    opens_with_capital = prose[:1].isupper()

    parts = []
    for index, piece in enumerate(output):
        origin = copies.get(index)
        unmoved = origin is not None and (copies.get(index - 1) == origin - 1 if index else origin == 0)
        opens = index == 0 or output[index - 1].form in (".", "!", "?")
        text = spellings.get(piece.form, piece.form) if origin is None else written[origin]
        if piece.form in ("a", "an") and index + 1 < len(output) and output[index + 1].is_word:
            next_unmoved = origin is not None and copies.get(index + 1) == origin + 1
            text = text if next_unmoved else text[0] + "n" * bool(_AN.match(output[index + 1].form))
        if piece.is_word and not unmoved and not prose.islower():
            if piece.form.partition("'")[0] == "i" or (opens and opens_with_capital and text.islower()):
                text = text[0].upper() + text[1:]
            elif origin == 0 and text[1:] == text[1:].lower():
                # A sentence's first word may be a name, unless it is a small word or an order.
                common = piece.form in _FUNCTION_WORDS or output[index - 1].form == "please"
                text = text.lower() if common else text
        if piece.is_word and prose.isupper() and len(prose) > 1:
            text = text.upper()

        if origin and unmoved:
            gap = sentence[source[origin - 1].end : source[origin].start]
        else:
            gap = "" if index == 0 or piece.form in CLOSING or output[index - 1].end == piece.start else " "
        parts.append(gap + text)
    return "".join(parts)
