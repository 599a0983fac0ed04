"""Runs a recipe, from the data folder to a finished model in the run's folder."""

import random
from math import isnan
from pathlib import Path

import numpy as np

from unbarb.detect.network import BAG
from unbarb.detect.tagger import LEXICON
from unbarb.text.lexicon import Lexicon
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.examples import Example, make_example
from unbarb_training.data.lessons import draw_lessons
from unbarb_training.data.mix import augment, draw_distinct_posts, draw_examples
from unbarb_training.data.ornaments import augment_lessons
from unbarb_training.data.pairs import draw_pairs
from unbarb_training.data.unpaired import draw_unpaired
from unbarb_training.data.vocabulary import build_lexicon, foreign_lexicon, texts_by_language
from unbarb_training.recipe import Recipe, finished_model, resolve_base
from unbarb_training.systems.bag import fit_bag
from unbarb_training.systems.bart.training import train_bart
from unbarb_training.systems.cae_t5 import train_cae_t5
from unbarb_training.systems.multilingual import cut_down
from unbarb_training.systems.sed_t5 import train_sed_t5
from unbarb_training.systems.tagger import train_tagger, window_reader
from unbarb_training.teachers import blend, read_with

_PLAINLY_CIVIL = 0.06


def train(recipe: Recipe, corpus: Corpus, runs: Path) -> Path:
    run = runs / recipe.name
    base = resolve_base(recipe.base, runs)
    teachers = [finished_model(runs / name) for name in recipe.teachers]
    if recipe.system == "bart":
        train_bart(recipe, base, augment_lessons(draw_lessons(corpus, recipe), recipe), _prose(corpus), run)
        return run
    lexicon = _lexicon(corpus, recipe, run)
    if recipe.languages and not recipe.base.startswith("run:"):
        base = cut_down(base, texts_by_language(corpus, recipe.languages), recipe.vocabulary, run / "base")
    if recipe.system == "tagger":
        sources = draw_examples(corpus, recipe, lexicon)
        for name in recipe.taught:
            sources[name] = _teach(sources[name], teachers, recipe, name)
        train_tagger(recipe, base, augment(sources, recipe), run)
        if recipe.bag:
            _train_bag(recipe, corpus, lexicon, run / "model")
    elif recipe.system == "sed_t5":
        train_sed_t5(recipe, base, draw_pairs(corpus, recipe, lexicon), _prose(corpus), run)
    else:
        train_cae_t5(recipe, base, draw_unpaired(corpus, recipe, lexicon), _prose(corpus), run)
    return run


def _train_bag(recipe: Recipe, corpus: Corpus, lexicon: Lexicon, model: Path) -> None:
    reader, rows = window_reader(model), []
    for post in draw_distinct_posts(corpus, recipe.bag, recipe.seed):
        words = make_example(post, lexicon, bool(recipe.languages)).words
        if post.toxic is not None and (windows := reader.windows(words)):
            rows.append((np.concatenate([window.token_ids for window in windows]), post.toxic))
    token_ids, targets = zip(*rows, strict=True)
    fit_bag(token_ids, np.array(targets), recipe.bag_share).save(model / BAG)


def _prose(corpus: Corpus) -> list[str]:
    return [post.text for name in ("spans", "reddit_clean") for post in corpus.train(name)]


def _lexicon(corpus: Corpus, recipe: Recipe, run: Path) -> Lexicon:
    path = run / "model" / LEXICON
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        (foreign_lexicon(corpus, recipe.languages) if recipe.languages else build_lexicon(corpus)).save(path)
    return Lexicon.load(path)


def _teach(examples: list[Example], teachers: list[Path], recipe: Recipe, source: str) -> list[Example]:
    """Most unlabelled posts are plainly civil and teach little, so only a share of those is kept."""
    examples = [example for example in examples if any(word.form.isalnum() for word in example.words)]
    readings = [read_with(teacher, examples, teacher / f"scores-{source}.npz") for teacher in teachers]
    rng, kept = random.Random(recipe.seed), []
    for example, *each in zip(examples, *readings, strict=True):
        taught = blend(example, each, recipe.taught[source], recipe.temperature)
        if not isnan(example.toxic) or taught.toxic > _PLAINLY_CIVIL or rng.random() < recipe.plain_share:
            kept.append(taught)
    return kept
