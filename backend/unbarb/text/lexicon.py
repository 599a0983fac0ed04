"""A list of real words, used to see through disguised spellings."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Self

from unbarb.text.lookalikes import latin_readings

LONGEST_WORD = 24
_STAND_INS = {
    "0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "6": "gb", "7": "t", "8": "b", "9": "g",
    "@": "auo", "$": "s", "!": "il", "|": "il", "+": "t", "€": "e", "¢": "c",
    "*": "a-z", "#": "a-z", "%": "a-z",
}  # fmt: skip
_RUN = re.compile(r"(.)\1*", re.DOTALL)


class Lexicon:
    """Lower-case words. Where a disguise fits several, the earliest wins."""

    def __init__(self, words: Iterable[str]) -> None:
        self._rank = {word: rank for rank, word in enumerate(words)}

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(path.read_text(encoding="utf-8").split())

    def save(self, path: Path) -> None:
        path.write_text("\n".join(self._rank) + "\n", encoding="utf-8", newline="\n")

    def __contains__(self, word: object) -> bool:
        return word in self._rank

    def unmask(self, word: str) -> str | None:
        """The word hidden by look-alikes, digits, symbols or stretched letters, if there is one."""
        parts, shortest, longest = [], 0, 0
        for run in _RUN.finditer(word):
            letters = _STAND_INS.get(run[1]) or latin_readings(run[1])
            if not letters.replace("-", "").isalpha() or shortest > LONGEST_WORD:
                return None
            length = len(run[0])
            least, most = (1, 2) if length > 2 and letters != "a-z" else (length, length)
            parts.append(f"[{letters}]{{{least},{most}}}")
            shortest, longest = shortest + least, longest + most
        pattern = re.compile(f"\n({''.join(parts)})\n")
        matches = (pattern.search(self._by_length.get(n, "")) for n in range(shortest, longest + 1))
        return min((match[1] for match in matches if match), key=self._rank.__getitem__, default=None)

    def segment(self, letters: str) -> list[tuple[int, int]]:
        """Cut a string into as few words as possible; what is left over stays as single letters."""
        best = [(0.0, 0)]
        for end in range(1, len(letters) + 1):
            starts = range(max(0, end - LONGEST_WORD), end - 1)
            options = [(best[start][0] + 1, start) for start in starts if letters[start:end] in self]
            single = 0.9 if letters[end - 1] in "ai" else 2
            best.append(min([*options, (best[end - 1][0] + single, end - 1)]))
        pieces, end = [], len(letters)
        while end:
            pieces.append((best[end][1], end))
            end = best[end][1]
        return pieces[::-1]

    @cached_property
    def _by_length(self) -> dict[int, str]:
        groups: dict[int, list[str]] = {}
        for word in self._rank:
            groups.setdefault(len(word), []).append(word)
        return {length: "\n" + "\n".join(words) + "\n" for length, words in groups.items()}
