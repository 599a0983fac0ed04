"""Turns words into overlapping windows of model tokens. Training reads text through the same code."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np
import regex
from tokenizers import Tokenizer

from unbarb.text.words import Word

# Markup, the @ of a name and emoji tell a model which site a text is from, and so sway its verdict.
_UNREAD = regex.compile(r"[@#*_~\[\]\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]")


@dataclass(frozen=True)
class Window:
    token_ids: np.ndarray  # with the model's opening and closing tokens
    word_indices: np.ndarray  # the word of each token between those two


class WindowReader:
    def __init__(self, tokenizer: Path, size: int, overlap: int) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._room = size - 2
        self._overlap = overlap

    def windows(self, words: Sequence[Word]) -> list[Window]:
        """Windows of equal length that cover every token, so that none is a scrap without context."""
        forms = ["" if _UNREAD.fullmatch(word.form) else word.form for word in words]
        encoding = self._tokenizer.encode(forms, is_pretokenized=True, add_special_tokens=False)
        token_ids, word_indices = encoding.ids, np.array(encoding.word_ids, dtype=np.int64)
        if not token_ids:
            return []
        count = max(1, ceil((len(token_ids) - self._overlap) / (self._room - self._overlap)))
        length = ceil((len(token_ids) + (count - 1) * self._overlap) / count)
        starts = [index * (len(token_ids) - length) // max(1, count - 1) for index in range(count)]
        return [
            Window(
                np.array([self._opening, *token_ids[start : start + length], self._closing], dtype=np.int64),
                word_indices[start : start + length],
            )
            for start in starts
        ]
