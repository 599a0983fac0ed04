"""Variations that keep an example's labels true."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from unbarb.text.lookalikes import transliterate_latin
from unbarb.text.words import Word
from unbarb_training.data.examples import ABUSE, WHERE, WORD_TARGETS, Example

_FULL_STOP = Word(0, 1, ".", False)
_MASKS = frozenset({"USER", "NAME"})
_NAME_PARTS = "al an ben dan el jo ka lee li ma mike na ra ri sam son ta tom vic".split()


def join(parts: Sequence[Example], rng: random.Random) -> Example:
    """One comment of several, as toxic as its worst part, so that no part hides another."""
    toxic = max(part.toxic for part in parts)
    words: list[Word] = []
    targets = []
    for part in parts:
        if words and words[-1].markable and rng.random() < 0.8:
            words.append(_FULL_STOP)
            targets.append(np.full((1, WORD_TARGETS), np.nan, dtype=np.float32))
        words += part.words
        targets.append(part.word_targets.copy())
        targets[-1][:, WHERE] = np.nan  # Raters would have picked the worst part.
        if toxic >= 0.5 and part.toxic < 0.1:
            targets[-1][:, ABUSE] = np.nan_to_num(part.word_targets[:, ABUSE])
    each = np.array([part.categories for part in parts])
    surest = np.nan_to_num(each).max(axis=0)
    categories = np.where(np.isnan(each).any(axis=0) & (surest < 0.5), np.nan, surest)
    return Example(words, toxic, categories, np.concatenate(targets))


def misspell(example: Example, rng: random.Random) -> Example:
    """Mangle a word beyond what normalising undoes. Civil words get it too, or typos would look toxic."""
    candidates = [index for index, word in enumerate(example.words) if len(word.form) >= 4]
    if not candidates:
        return example
    index = rng.choices(candidates, 0.03 + np.nan_to_num(example.word_targets[candidates, ABUSE]))[0]
    form = example.words[index].form
    at = rng.randrange(1, len(form) - 1)
    mangled = rng.choice(
        [
            form[:at] + form[at + 1] + form[at] + form[at + 2 :],
            form[:at] + form[at + 1 :],
            form[:at] + form[at] + form[at:],
            form[:at] + " " + form[at:],
        ]
    )
    words = list(example.words)
    words[index] = words[index]._replace(form=mangled)
    return replace(example, words=words)


def glue(example: Example, rng: random.Random) -> Example:
    """Run a few words together, as people do to get past a filter."""
    if len(example.words) < 2:
        return example
    last = rng.choices(range(1, len(example.words)), 0.03 + np.nan_to_num(example.word_targets[1:, ABUSE]))[0]
    first = max(0, last - rng.randint(1, 3))
    run = example.words[first : last + 1]
    if not all(word.form.isalpha() for word in run):
        return example
    glued = Word(run[0].start, run[-1].end, "".join(word.form for word in run), True)
    targets = np.delete(example.word_targets, slice(first, last), axis=0)
    targets[first] = np.fmax.reduce(example.word_targets[first : last + 1])
    return replace(
        example, words=[*example.words[:first], glued, *example.words[last + 1 :]], word_targets=targets
    )


def invent_names(example: Example, rng: random.Random) -> Example:
    """Only some sources mask names, so the mask would give their label away."""
    words = [
        word._replace(form="".join(rng.choices(_NAME_PARTS, k=rng.randint(1, 2))).title())
        if word.form in _MASKS
        else word
        for word in example.words
    ]
    return replace(example, words=words)


def drop_accents(example: Example) -> Example:
    words = [
        word._replace(form=transliterate_latin(word.form)) if word.form.isalpha() else word
        for word in example.words
    ]
    return replace(example, words=words)


def drop_final_stop(example: Example) -> Example:
    """Sources differ in how they punctuate, which must not give their label away."""
    if len(example.words) < 2 or example.words[-1].form != ".":
        return example
    return replace(example, words=example.words[:-1], word_targets=example.word_targets[:-1])
