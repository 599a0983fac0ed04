"""Variations that keep an example's labels true."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from unbarb_training.data.examples import Example


def surround(example: Example, before: Sequence[Example], after: Sequence[Example]) -> Example:
    """Put civil text around an example, so that neither length nor dilution decides."""
    padding = (sum(len(part.words) for part in before), sum(len(part.words) for part in after))
    return replace(
        example,
        words=[word for part in (*before, example, *after) for word in part.words],
        where=np.pad(example.where, padding, constant_values=0 if example.toxic >= 0.5 else np.nan),
        word_categories=np.pad(example.word_categories, (padding, (0, 0)), constant_values=np.nan),
    )


def misspell(example: Example, rng: random.Random) -> Example:
    """Mangle a word beyond what normalising undoes. Civil words get it too, or typos would look toxic."""
    candidates = [index for index, word in enumerate(example.words) if len(word.form) >= 4]
    if not candidates:
        return example
    index = rng.choices(candidates, [0.03 + np.nan_to_num(example.where[i]) for i in candidates])[0]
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


def drop_final_stop(example: Example) -> Example:
    """Sources differ in how they punctuate, which must not give their label away."""
    if len(example.words) < 2 or example.words[-1].form != ".":
        return example
    return replace(
        example,
        words=example.words[:-1],
        where=example.where[:-1],
        word_categories=example.word_categories[:-1],
    )
