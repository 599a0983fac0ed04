"""Draws a tagger's training examples from the sources, as its recipe says."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from unbarb.text.lexicon import Lexicon
from unbarb_training.data import languages, written
from unbarb_training.data.augment import drop_accents, drop_final_stop, glue, invent_names, join, misspell
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.examples import ABUSE, Example, make_example
from unbarb_training.data.post import Post
from unbarb_training.recipe import Recipe

Item = TypeVar("Item")
# Without spans there is no telling which window of a long post its label is about.
_LONGEST_UNMARKED_POST = 480
_LONGEST_POST = 1000
_CONTEXT_SOURCES = (
    "written_pleasantries",
    "reddit_clean",
    "written_civil",
    "news_clean_sentences",
    "technical",
    *(f"{code}_written" for code in languages.CODES),
)
_LONGEST_JOINED_WORDS = 24
_CONTEXT_COUNTS = (1, 1, 2, 2, 2, 2, 3, 5)


def draw(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    """`count` items, each repeated as evenly as possible."""
    if not items:
        return []
    return [*items] * (count // len(items)) + rng.sample(items, count % len(items))


def draw_examples(corpus: Corpus, recipe: Recipe, lexicon: Lexicon) -> dict[str, list[Example]]:
    groups = written.read_lines("groups.txt")
    examples = {}
    for name, count in recipe.mix.items():
        rng = random.Random(f"{recipe.seed} {name}")
        posts = [p for p in corpus.train(name) if len(p.text) <= recipe.longest.get(name, _longest(p))]
        # Filling in a group makes a new text, which must pass the leak filter too.
        posts = corpus.admit(written.name_group(post, groups, rng) for post in draw(posts, count, rng))
        made = (make_example(post, lexicon, bool(recipe.languages)) for post in posts)
        examples[name] = [example for example in made if example.words]
    return examples


def draw_distinct_posts(corpus: Corpus, most: Mapping[str, int], seed: int) -> Iterator[Post]:
    groups, rng = written.read_lines("groups.txt"), random.Random(seed)
    for name, count in most.items():
        posts = corpus.train(name)
        drawn = draw(posts, min(count, len(posts)), rng)
        yield from corpus.admit(written.name_group(post, groups, rng) for post in drawn)


def _longest(post: Post) -> int:
    return _LONGEST_POST if post.marks else _LONGEST_UNMARKED_POST


def augment(sources: dict[str, list[Example]], recipe: Recipe) -> list[Example]:
    rng = random.Random(recipe.seed)
    sources = {name: [invent_names(example, rng) for example in drawn] for name, drawn in sources.items()}
    everything = [example for examples in sources.values() for example in examples]
    pools = (
        [e for e in sources.get(name, ()) if _is_short(e) and e.toxic < 0.1] for name in _CONTEXT_SOURCES
    )
    contexts = [pool for pool in pools if pool]
    attacks = [example for example in everything if _is_marked_attack(example)]

    def happens(name: str, scale: float = 1.0) -> bool:
        return rng.random() < scale * recipe.augment.get(name, 0)

    augmented = []
    for example in everything:
        if happens("drop_final_stop"):
            example = drop_final_stop(example)
        if recipe.languages and happens("drop_accents"):
            example = drop_accents(example)
        if happens("misspell"):
            example = misspell(example, rng)
        if _is_short(example) and happens("glue"):
            example = glue(example, rng)
        parts = [example]
        if _is_marked_attack(example) and happens("pair"):
            parts.append(rng.choice(attacks))
        # Toxic examples are the rarer, so surround more of them: long texts must come with both labels.
        elif contexts and _is_short(example) and happens("surround", 1 if example.toxic >= 0.5 else 0.4):
            parts += rng.choices(rng.choice(contexts), k=rng.choice(_CONTEXT_COUNTS))
        augmented.append(join(rng.sample(parts, len(parts)), rng) if len(parts) > 1 else example)
    return augmented


def _is_short(example: Example) -> bool:
    return len(example.words) <= _LONGEST_JOINED_WORDS and not np.isnan(example.toxic)


def _is_marked_attack(example: Example) -> bool:
    return _is_short(example) and example.toxic >= 0.9 and bool((example.word_targets[:, ABUSE] > 0.5).any())
