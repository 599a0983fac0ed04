"""A sentence as the rewriting model sees it: lower-case words, with stand-ins for what must not change."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import regex

from unbarb.rephrase.verbatim import QUOTATION
from unbarb.text.lexicon import Lexicon
from unbarb.text.prose import find_asides, mask_asides
from unbarb.text.words import read_words

STAND_INS = tuple(f"<extra_id_{index}>" for index in range(8))
STAND_IN = regex.compile(r"<extra_id_\d+>")
_UNTOUCHABLE = regex.compile(
    QUOTATION.pattern
    + r"""
    | (?<![\w.+-])[\w.+-]{1,64}@\w[\w.-]{0,200}\w                                        # addresses
    | (?<!\w)(?:[@\#]|/?[ur]/)\w(?:[\w.-]*\w)?                                           # names and tags
    | (?<!\S)[:;]-?[()DPp](?!\w)                                                         # smileys
    | (?<!\S)(?=\S{0,80}?(?:[_\\{}<>=^~`\[\]]|\w\(\)|/\S{0,80}/|\w\.(?:com|org|net|io|py|js)\b))\S*[^\s.,!?;:]
    | (?:(?=[^\p{Latin}\p{P}\s$+|\d]|[^\x00-\x7f‘’“”–—…\p{Latin}\s])\X)+           # emoji, other scripts
    """,
    regex.VERBOSE,
)
_SPLIT_CONTRACTION = regex.compile(r"\s?['’]\s?(?:t|s|re|ll|ve|d|m)", regex.IGNORECASE)
CLOSING = frozenset(".,!?;:)%")


class Piece(NamedTuple):
    start: int
    end: int
    form: str
    fixed: bool = False  # must survive exactly as written

    @property
    def is_word(self) -> bool:
        return not self.fixed and self.form[0].isalnum()


def _find_untouchable(text: str) -> list[tuple[int, int]]:
    """Quotations, code, links, @names, emoji, and anything else that the model could not spell."""
    found = [(aside.start, aside.end) for aside in find_asides(text)]
    found += [match.span() for match in _UNTOUCHABLE.finditer(mask_asides(text))]
    merged: list[tuple[int, int]] = []
    for start, end in sorted(found):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def read_pieces(sentence: str, lexicon: Lexicon) -> list[Piece]:
    words = read_words(sentence, lexicon)
    # The odd characters of a disguised word are no reason to keep it.
    plain = list(sentence)
    for start, end, form, markable in words:
        if markable and form.isascii() and form.isalpha():
            plain[start:end] = sentence[start:end] if form == sentence[start:end] else "x" * (end - start)
    fixed = _find_untouchable("".join(plain))
    pieces = [Piece(*span, STAND_INS[index % len(STAND_INS)], True) for index, span in enumerate(fixed)]
    pieces += [
        Piece(word.start, word.end, word.form.lower())
        for word in words
        if not any(start < word.end and word.start < end for start, end in fixed)
    ]
    return list(_join_contractions(sentence, sorted(pieces)))


def read_model_output(output: str, lexicon: Lexicon) -> list[Piece]:
    pieces = [Piece(match.start(), match.end(), match[0], True) for match in STAND_IN.finditer(output)]
    blanked = STAND_IN.sub(lambda match: " " * len(match[0]), output)
    pieces += [Piece(word.start, word.end, word.form.lower()) for word in read_words(blanked, lexicon)]
    return sorted(pieces)


def spell(pieces: Sequence[Piece]) -> str:
    """The model's input, spaced the same whether the writer put spaces around punctuation or not."""
    parts = []
    for before, piece in zip([None, *pieces], pieces, strict=False):
        touching = before is None or (before.end == piece.start and not before.fixed and not piece.fixed)
        parts.append(piece.form if touching or piece.form in CLOSING else f" {piece.form}")
    return "".join(parts)


def is_plain(source: Sequence[Piece], output: Sequence[Piece], vocabulary: Container[str]) -> bool:
    """Whether the output has words, keeps the stand-ins, and invents no word."""
    words = {piece.form for piece in output if piece.is_word}
    return (
        bool(words)
        and [p.form for p in source if p.fixed] == [p.form for p in output if p.fixed]
        and all(word in vocabulary for word in words.difference(piece.form for piece in source))
    )


def _join_contractions(sentence: str, pieces: list[Piece]) -> Iterator[Piece]:
    """Reads "don 't" as one word."""
    index = 0
    while index < len(pieces):
        piece, rest = pieces[index], pieces[index + 1 : index + 3]
        if (
            piece.is_word
            and len(rest) == 2
            and _SPLIT_CONTRACTION.fullmatch(sentence, piece.end, rest[1].end)
        ):
            yield Piece(piece.start, rest[1].end, f"{piece.form}'{rest[1].form}")
            index += 3
        else:
            yield piece
            index += 1
