"""Sentence boundaries, for comments that are often typed without care."""

import regex

from unbarb.text.prose import mask_asides

_BOUNDARY = regex.compile(
    r"""
      [\r\n]+
    | (?<=[.!?…]["'”’)\]]{0,2})
      (?<!\b(?i:mrs?|ms|dr|st|vs|jr|sen|gov|rep|prof|e\.g|i\.e)\.|(?:^|[\s.])\p{Lu}\.)
      (?!(?<=\.\.|…|["'”’)\]])\s+\p{Ll})
      [^\S\r\n]+
    """,
    regex.VERBOSE,
)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The [start, end) of each sentence, without surrounding space. Code and quoted lines are never cut."""
    sentences = []
    start = 0
    for end, resume in [*(match.span() for match in _BOUNDARY.finditer(mask_asides(text))), (len(text), 0)]:
        piece = text[start:end]
        if piece.strip():
            sentences.append((start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())))
        start = resume
    return sentences
