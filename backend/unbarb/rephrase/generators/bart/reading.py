"""The encoder's view of a comment, sentence by sentence."""

from typing import NamedTuple

from unbarb.rephrase.generators.bart.decoding import Ranking
from unbarb.rephrase.generators.bart.model import Bart, Verdict
from unbarb.rephrase.generators.bart.tokens import Speller, pack_windows
from unbarb.rephrase.results import Range


class Sentence(NamedTuple):
    passage: Range
    text: str
    verdict: Verdict
    # The search for a second suggestion retraces that for the first.
    passes: dict[tuple[int, ...], list[Ranking]]


def read_sentences(bart: Bart, speller: Speller, text: str, passages: list[Range]) -> list[Sentence]:
    texts = [text[start:end] for start, end in passages]
    return [
        Sentence(passages[index], texts[index], verdict, {})
        for window in pack_windows([speller.encode(each).ids for each in texts])
        for index, verdict in bart.read(window).items()
    ]
