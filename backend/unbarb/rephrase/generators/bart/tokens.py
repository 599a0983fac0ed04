"""How BART sees a comment, in training and in use alike."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tokenizers import Encoding, Tokenizer

from unbarb.rephrase.edits import edits_between

TOKENIZER = "tokenizer.json"
BEGIN, END = 0, 2
DECODER_START = (END, BEGIN)
WINDOW_TOKENS = 144
# The model's positions leave a rewrite room to be longer than its sentence.
POSITIONS = WINDOW_TOKENS + 16
# The columns of the encoder's head.
CHANGE, DROP, HARM, EDITED = range(4)


class Window(NamedTuple):
    token_ids: list[int]
    places: dict[int, slice]  # where each sentence lies, by its index in the comment


class Speller:
    def __init__(self, tokenizer: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def encode(self, sentence: str) -> Encoding:
        """After a space, so that a word has the same token at the start as in the middle."""
        return self._tokenizer.encode(" " + sentence.encode(errors="replace").decode())

    def decode(self, token_ids: Sequence[int]) -> str:
        return self._tokenizer.decode(list(token_ids)).strip()

    def edited_tokens(self, sentence: str, rewrite: str) -> list[bool]:
        """For each of the sentence's tokens, whether the rewrite changes it."""
        edits = edits_between(sentence, rewrite, offset=1)  # Past the space that `encode` adds.
        return [
            any(edit.start < end <= edit.end for edit in edits) for _, end in self.encode(sentence).offsets
        ]

    def respellings(self, sentence: str) -> set[int]:
        """The tokens of the sentence's words in any case, and without their space, as after a bracket."""
        forms = (sentence, sentence.lower(), sentence.title(), sentence.upper())
        spaced = "\n".join([*forms, *("\n".join(form.split()) for form in forms[:3])])
        return {token for line in (spaced, *forms[1:]) for token in self.encode(line).ids}


def pack_windows(sentences: Sequence[list[int]]) -> Iterator[Window]:
    """Neighbouring sentences, as many as fit. One that fits in no window is left out."""
    token_ids = [BEGIN]
    places: dict[int, slice] = {}
    for index, sentence in enumerate(sentences):
        if len(sentence) + 2 > WINDOW_TOKENS:
            continue
        if len(token_ids) + len(sentence) + 1 > WINDOW_TOKENS:
            yield Window([*token_ids, END], places)
            token_ids, places = [BEGIN], {}
        places[index] = slice(len(token_ids), len(token_ids) + len(sentence))
        token_ids += sentence
    if places:
        yield Window([*token_ids, END], places)


def seen_by_decoder(place: slice, window_length: int) -> list[int]:
    """The decoder attends to its own sentence and the window's two ends, so it cannot copy a neighbour."""
    return [0, *range(place.start, place.stop), window_length - 1]
