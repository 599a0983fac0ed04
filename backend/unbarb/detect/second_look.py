"""Civil text around a rude sentence softens the model's verdict, so suspect sentences are read alone."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from unbarb.detect.heads import Reading
from unbarb.text.sentences import split_sentences
from unbarb.text.words import Word

_WORDS_A_LOOK = 90
# Of a run-on sentence, only this many words to each side of the suspect one are read.
_REACH = 22


def look_again(
    text: str,
    words: Sequence[Word],
    reading: Reading,
    read: Callable[[Sequence[Word]], Reading | None],
    settings: Mapping[str, float],
) -> Reading:
    """Logits between `least` and `most` are in doubt. A verdict made out of context loses `discount`."""
    if reading.whether is None or reading.suspicion is None:
        return reading
    whether, categories = reading.whether.copy(), reading.categories
    suspicion = np.where(
        (settings["least"] < whether) & (whether < settings["most"]), reading.suspicion, -np.inf
    )
    if np.isneginf(suspicion).all():
        return reading
    word_starts = [word.start for word in words]
    cuts = [0, *(bisect_left(word_starts, start) for start, _ in split_sentences(text)), len(words)]
    for _ in range(ceil(len(words) / _WORDS_A_LOOK)):
        peak = int(suspicion.argmax())
        if np.isneginf(suspicion[peak]):
            break
        next_cut = bisect_left(cuts, peak + 1)
        part = slice(max(cuts[next_cut - 1], peak - _REACH), min(cuts[next_cut], peak + _REACH + 1))
        if part == slice(0, len(words)):
            break
        suspicion[part] = -np.inf
        alone = read(words[part])
        if alone is not None and alone.whether is not None:
            verdict = alone.whether.max() - settings["discount"]
            categories = alone.categories if verdict > whether.max() else categories
            whether[part] = np.maximum(whether[part], verdict)
    return replace(reading, whether=whether, categories=categories)
