"""Chooses the words to mark, and joins neighbours into spans."""

from collections.abc import Mapping, Sequence

import numpy as np

from unbarb.detect.results import CATEGORIES, Span
from unbarb.text.words import Word

# These lead up to an insult, and are no part of it.
_LEAD_INS = frozenset({"you", "you're", "your", "u", "are", "is", "a", "an", "the"})


def choose_words(scores: np.ndarray, decoder: Mapping[str, float]) -> np.ndarray:
    """Mark words that pass the threshold and come near the comment's worst word."""
    floor = max(decoder["threshold"], decoder["share_of_peak"] * scores.max(initial=0))
    return scores >= floor


def join_spans(
    text: str,
    words: Sequence[Word],
    marked: np.ndarray,
    scores: np.ndarray,
    categories: np.ndarray | None = None,
) -> list[Span]:
    """Marked words make one span when only spaces or a hyphen lie between them."""
    runs: list[list[int]] = []
    for index in np.flatnonzero(marked).tolist():
        if not words[index].markable:
            continue
        if runs and _is_joint(text[words[runs[-1][-1]].end : words[index].start]):
            runs[-1].append(index)
        elif words[index].form.lower() not in _LEAD_INS:
            runs.append([index])
    spans = []
    for run in runs:
        start, end = words[run[0]].start, words[run[-1]].end
        category = None if categories is None else CATEGORIES[int((scores[run] @ categories[run]).argmax())]
        spans.append(Span(start, end, text[start:end], round(float(scores[run].max()), 4), category))
    return spans


def _is_joint(gap: str) -> bool:
    return gap == "-" or not gap.strip(" \xa0")
