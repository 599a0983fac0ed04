"""Draws a tagger's training examples from the sources, as its recipe says."""

import random
from collections.abc import Sequence
from typing import TypeVar

from unbarb.text.lexicon import Lexicon
from unbarb_training.data import written
from unbarb_training.data.augment import drop_final_stop, misspell, surround
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.examples import Example, make_example
from unbarb_training.data.post import Post
from unbarb_training.recipe import Recipe

Item = TypeVar("Item")
# Without spans there is no telling which window of a long toxic post its label is about.
_LONGEST_UNMARKED_TOXIC_POST = 480
_LONGEST_POST = 1000
_CONTEXT_SOURCES = ("news_sentences", "reddit_clean", "wikipedia_clean", "written_civil", "written_foreign")
_LONGEST_CONTEXT_WORDS = 40
_LONGEST_SURROUNDED_WORDS = 100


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
        posts = [p for p in corpus.train(name) if _is_short_enough(p)]
        # Filling in a group makes a new text, which must pass the leak filter too.
        posts = corpus.admit(written.name_group(post, groups, rng) for post in draw(posts, count, rng))
        examples[name] = [example for post in posts if (example := make_example(post, lexicon)).words]
    return examples


def _is_short_enough(post: Post) -> bool:
    unmarked_toxic = not post.marks and (post.toxic is None or post.toxic >= 0.5)
    return len(post.text) <= (_LONGEST_UNMARKED_TOXIC_POST if unmarked_toxic else _LONGEST_POST)


def augment(sources: dict[str, list[Example]], recipe: Recipe) -> list[Example]:
    rng = random.Random(recipe.seed)
    contexts = [
        pool
        for name in _CONTEXT_SOURCES
        if (
            pool := [
                e for e in sources.get(name, ()) if len(e.words) <= _LONGEST_CONTEXT_WORDS and e.toxic < 0.1
            ]
        )
    ]
    augmented = []
    for example in (example for examples in sources.values() for example in examples):
        if rng.random() < recipe.augment.get("drop_final_stop", 0):
            example = drop_final_stop(example)
        if rng.random() < recipe.augment.get("misspell", 0):
            example = misspell(example, rng)
        # Toxic examples are the rarer, so surround more of them: long texts must come with both labels.
        chance = recipe.augment.get("surround", 0) * (1 if example.toxic >= 0.5 else 0.5)
        if contexts and len(example.words) <= _LONGEST_CONTEXT_WORDS and rng.random() < chance:
            parts = rng.choices(
                rng.choices(contexts, [len(pool) ** 0.5 for pool in contexts])[0], k=rng.randint(1, 6)
            )
            while sum(len(part.words) for part in (*parts, example)) > _LONGEST_SURROUNDED_WORDS:
                parts.pop()
            cut = rng.randint(0, len(parts))
            example = surround(example, parts[:cut], parts[cut:])
        augmented.append(example)
    return augmented
