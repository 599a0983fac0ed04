"""Turns a tagger's per-token outputs into scores for words and for the whole comment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from unbarb.detect.results import CATEGORIES

if TYPE_CHECKING:  # It imports tokenizers, without which the fallback must work.
    from unbarb.detect.windows import Window


@dataclass(frozen=True)
class Reading:
    """One comment's logits. What the model has no head for is None."""

    where: np.ndarray  # a word: would most raters mark it, given that the comment is toxic
    whether: np.ndarray | None = None  # a word: is the most toxic window that holds it toxic
    abuse: np.ndarray | None = None  # a word: is it abusive at all, given that the comment is toxic
    word_categories: np.ndarray | None = None  # a word and category, given that the word is abusive
    categories: np.ndarray | None = None  # a category: does any window hold it
    categories_if_toxic: np.ndarray | None = None  # all that a bundle of format 1 knows of them


def sigmoid(logits: np.ndarray | float) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(np.asarray(logits, dtype=np.float64) / 2)


def read_heads(
    word_count: int, windows: Sequence["Window"], outputs: Sequence[np.ndarray], heads: Mapping[str, int]
) -> Reading:
    """`outputs` holds a (tokens, columns) array a window, and `heads` the first column of each head."""
    words, unread = _average_by_word(word_count, windows, outputs)
    if "span" in heads:
        where = words[:, heads["span"]]
    else:
        where = _inside(*(sigmoid(words[:, heads[edge]]) * ~unread for edge in ("start", "end")))
    where = np.where(unread, -np.inf, where)
    if "post" not in heads:
        return Reading(where)

    pooled = np.array([soft_maxima(output) for output in outputs])
    whether = np.full(word_count, -np.inf)
    for window, verdict in zip(windows, pooled[:, heads["post"]], strict=True):
        whether[window.word_indices] = np.maximum(whether[window.word_indices], verdict)
    kinds = category_columns(heads["category"])
    if "abuse" not in heads:
        worst = outputs[int(pooled[:, heads["post"]].argmax())]
        if_toxic = _attention(worst)[:, heads["post"]] @ worst[:, kinds]
        return Reading(where, whether, word_categories=words[:, kinds], categories_if_toxic=if_toxic)
    abuse = np.where(unread, -np.inf, words[:, heads["abuse"]])
    categories = pooled[:, category_columns(heads["post_category"])].max(axis=0)
    return Reading(where, whether, abuse, words[:, kinds], categories)


def category_columns(first: int) -> slice:
    return slice(first, first + len(CATEGORIES))


def verdict_columns(heads: Mapping[str, int]) -> list[int]:
    """Those that speak of a whole window."""
    return [heads["post"], *range(heads["post_category"], heads["post_category"] + len(CATEGORIES))]


def _inside(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The logit that a word lies after a start and before an end, with no other edge between."""
    inside = np.minimum(_still_open(starts, ends), _still_open(ends[::-1], starts[::-1])[::-1])
    inside = inside.clip(1e-9, 1 - 1e-9)
    return np.log(inside / (1 - inside))


def _still_open(opens: np.ndarray, closes: np.ndarray) -> np.ndarray:
    chances = opens.copy()
    for index in range(1, len(chances)):
        chances[index] = max(opens[index], chances[index - 1] * (1 - closes[index - 1]))
    return chances


def _average_by_word(
    word_count: int, windows: Sequence["Window"], outputs: Sequence[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's mean output, and whether it had no token."""
    totals = np.zeros((word_count, outputs[0].shape[1]))
    weights = np.zeros(word_count)
    for window, output in zip(windows, outputs, strict=True):
        trust = np.ones(len(window.word_indices))
        if len(windows) > 1:
            # Where windows overlap, trust the one in which the word has more context.
            place = trust.cumsum()
            trust = np.minimum(place, place[::-1])
        np.add.at(totals, window.word_indices, output[1:-1] * trust[:, None])
        np.add.at(weights, window.word_indices, trust)
    unread = weights == 0
    return totals / (weights + unread)[:, None], unread


def soft_maxima(output: np.ndarray) -> np.ndarray:
    """Each column's soft maximum over tokens, so that civil words around an insult do not dilute it."""
    return (_attention(output) * output).sum(axis=0)


def _attention(output: np.ndarray) -> np.ndarray:
    weights = np.exp(output - output.max(axis=0))
    return weights / weights.sum(axis=0)
