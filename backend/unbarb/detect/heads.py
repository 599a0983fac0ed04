"""Turns a tagger's per-token outputs into scores for words and for the whole comment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from unbarb.detect.results import CATEGORIES
from unbarb.detect.windows import Window


@dataclass(frozen=True)
class Reading:
    """One comment's logits. What the model has no head for is None."""

    where: np.ndarray  # a word: is it a toxic word, given that the comment is toxic
    whether: np.ndarray | None  # a word: is the most toxic window that holds it toxic
    suspicion: np.ndarray | None  # a word: its own part in that verdict
    word_categories: np.ndarray | None  # a word and category
    categories: np.ndarray | None  # a category, for the most toxic window


def sigmoid(logits: np.ndarray | float) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(np.asarray(logits, dtype=np.float64) / 2)


def read_heads(
    word_count: int, windows: Sequence[Window], outputs: Sequence[np.ndarray], heads: Mapping[str, int]
) -> Reading:
    """`outputs` holds a (tokens, columns) array a window, and `heads` the first column of each head."""
    words, unread = _average_by_word(word_count, windows, outputs)
    if "span" in heads:
        where = words[:, heads["span"]]
    else:
        where = _inside(*(sigmoid(words[:, heads[edge]]) * ~unread for edge in ("start", "end")))
    where = np.where(unread, -np.inf, where)
    columns = slice(heads["category"], heads["category"] + len(CATEGORIES)) if "category" in heads else None
    word_categories = words[:, columns] if columns else None
    if "post" not in heads:
        return Reading(where, None, None, word_categories, None)

    pooled = [_pool(output, heads["post"]) for output in outputs]
    whether = np.full(word_count, -np.inf)
    for window, row in zip(windows, pooled, strict=True):
        whether[window.word_indices] = np.maximum(whether[window.word_indices], row[heads["post"]])
    worst = max(pooled, key=lambda row: row[heads["post"]])
    suspicion = np.where(unread, -np.inf, words[:, heads["post"]])
    return Reading(where, whether, suspicion, word_categories, worst[columns] if columns else None)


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
    word_count: int, windows: Sequence[Window], outputs: Sequence[np.ndarray]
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


def _pool(output: np.ndarray, post_column: int) -> np.ndarray:
    """A soft maximum over tokens, so that civil words around an insult do not dilute it."""
    attention = np.exp(output[:, post_column] - output[:, post_column].max())
    return attention @ output / attention.sum()
