"""Real comments with the wordings that a rewriter gave for them, each judged by a language model."""

from collections.abc import Iterator
from typing import NamedTuple

from unbarb.rephrase.edits import apply_edits
from unbarb.rephrase.results import Edit, Range
from unbarb_training.data import written
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.leaks import position

_DEV_SHARE = 0.11


class Wording(NamedTuple):
    text: str
    faults: str  # a letter for each, and none if it passes


class RudeSentence(NamedTuple):
    text: str
    droppable: bool
    best: str | None  # None if it is best dropped
    wordings: list[Wording]


class JudgedComment(NamedTuple):
    text: str
    harm: bool
    rude: dict[Range, RudeSentence]  # Its other sentences are civil.


def judged_comments(corpus: Corpus, dev: bool = False) -> Iterator[JudgedComment]:
    for text, (harm, sentences) in written.find_comments(corpus.data, "judged_comments"):
        if (position(text) > 1 - _DEV_SHARE) == dev and corpus.allows(text):
            rude = {(start, end): _sentence(text[start:end], *rest) for start, end, *rest in sentences}
            yield JudgedComment(text, bool(harm), rude)


def _sentence(text: str, droppable: int, best: list | None, wordings: list) -> RudeSentence:
    def edited(edits: list) -> str:
        return apply_edits(text, [Edit(*edit) for edit in edits])

    return RudeSentence(
        text,
        bool(droppable),
        None if best is None else edited(best),
        [Wording(edited(edits), faults) for faults, edits in wordings],
    )
