import random

import pytest

from unbarb.rephrase.results import Edit
from unbarb.text.lexicon import Lexicon
from unbarb_training.data import languages, written
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.languages import RATED, removed_words
from unbarb_training.data.leaks import fingerprint
from unbarb_training.data.mix import draw_examples
from unbarb_training.data.pairs import draw_pairs
from unbarb_training.data.post import Mark, Post
from unbarb_training.data.sources import SOURCES
from unbarb_training.metrics.spans import post_scores, span_scores
from unbarb_training.recipe import RECIPES, Recipe, load_recipe

RATED_ABROAD = [name for names in RATED.values() for name in names]
PUBLIC_SOURCES = [
    name
    for name in SOURCES
    if not name.startswith(("written", "model", "comments")) and not name.endswith("_written")
]


def leaks(texts):
    return [text for text in texts if "halfwit" in text or "should know better by now" in text]


@pytest.mark.parametrize("source", PUBLIC_SOURCES)
def test_no_semeval_test_post_can_reach_training(tiny_data, source):
    assert leaks(post.text for post in SOURCES[source](tiny_data))
    corpus = Corpus(tiny_data)
    recipe = Recipe(name="t", system="tagger", base="", learning_rate=1, mix={source: 600})
    examples = draw_examples(corpus, recipe, Lexicon([]))[source]
    assert examples
    assert not leaks(" ".join(word.form for word in example.words) for example in examples)
    if source in (*corpus.dev_sources, *RATED_ABROAD):
        assert not leaks(post.text for post in corpus.dev(source))


def test_no_test_text_in_another_language_can_reach_training(tiny_data):
    def planted_words(posts):
        return {word for word in ("Dummschwätzer", "Schmutzfink") for post in posts if word in post.text}

    corpus = Corpus(tiny_data)
    for source in languages.SOURCES.keys() & PUBLIC_SOURCES:
        assert len(planted_words(SOURCES[source](tiny_data))) == 2, source
        assert not planted_words(corpus.train(source)), source


def test_no_semeval_test_post_can_reach_the_rephraser(tiny_data):
    recipe = Recipe(name="t", system="sed_t5", base="", learning_rate=1, mix={"paradetox": 400})
    pairs = draw_pairs(Corpus(tiny_data), recipe, Lexicon([]))
    assert pairs and not leaks(pair.rude for pair in pairs)


def test_stored_edits_rewrite_the_sentence_that_they_name(tiny_data, planted, monkeypatch):
    assert written.load_edits()
    corpus = Corpus(tiny_data)
    text = corpus.train("spans")[0].text
    edited = written.Edited(False, [Edit(text.index("idiot"), text.index("idiot") + 5, "person")])
    monkeypatch.setattr(written, "load_edits", lambda: {written.key_of(t): edited for t in [text, *planted]})
    mix = {"edited_points": 2, "edited_attacks": 2}
    pairs = draw_pairs(
        corpus, Recipe(name="t", system="sed_t5", base="", learning_rate=1, mix=mix), Lexicon([])
    )
    assert [pair.civil for pair in pairs] == [text.replace("idiot", "person")] * 2


def test_development_and_held_out_posts_are_in_no_training_source(tiny_data):
    corpus = Corpus(tiny_data)
    parts = [corpus.dev("spans"), corpus.held_out("wikipedia_clean"), corpus.dev("fr_written")]
    parts += [split(name) for name in RATED_ABROAD for split in (corpus.dev, corpus.held_out)]
    assert all(parts)
    reserved = {fingerprint(post.text) for part in parts for post in part}
    assert reserved.isdisjoint(fingerprint(post.text) for name in SOURCES for post in corpus.train(name))


def test_gold_is_the_spans_that_most_raters_chose_exactly():
    overlapping = (Mark(0, 4, 1 / 3), Mark(2, 6, 1 / 3), Mark(3, 5, 1 / 3))
    assert Post("abcdefg", marks=overlapping).gold() == set()
    assert Post("abcdefg", marks=(*overlapping[1:], Mark(3, 5, 1 / 3))).gold() == {3, 4}


@pytest.mark.parametrize(
    ("toxic", "civil", "removed"),
    [
        ("🙄 Du Trottel, du TROTTEL!", "du!", ["Trottel", "TROTTEL"]),
        ("Болваны пишут ерунду", "Люди пишут ерунду", ["Болваны"]),
        ("qué pelicula, imbécil", "Qué película", ["imbécil"]),
        ("dieser blöde Vorschlag", "diese Vorschläge", ["blöde"]),
        ("Alles gut", "gut, alles.", []),
        ("so blöd", "", ["so", "blöd"]),
    ],
)
def test_removed_words_are_those_that_a_rewrite_neither_kept_nor_respelt(toxic, civil, removed):
    assert [toxic[start:end] for start, end in removed_words(toxic, civil)] == removed


def test_marks_follow_a_filled_in_group():
    post = Post("{group} are bad", 1, abuse=(Mark(12, 15),))
    post = written.name_group(post, ["left-handers"], random.Random(0))
    assert [post.text[mark.start : mark.end] for mark in post.abuse] == ["bad"]


@pytest.mark.parametrize(
    ("predicted", "gold", "scores"),
    [
        (set(), set(), (1, 1, 1)),
        ({1}, set(), (0, 0, 0)),
        (set(), {1}, (0, 0, 0)),
        ({1}, {1, 2, 3}, (0.5, 1, 1 / 3)),
    ],
)
def test_character_f1(predicted, gold, scores):
    assert post_scores(predicted, gold) == pytest.approx(scores)


def test_the_interval_matches_the_standard_error():
    f1 = span_scores([{1}, {2}] * 200, [{1}] * 400).f1
    assert f1 == pytest.approx((0.5, 0.451, 0.549), abs=0.008)


@pytest.mark.parametrize("path", sorted(RECIPES.rglob("*.toml")), ids=lambda path: path.stem)
def test_shipped_recipes_load(path):
    assert load_recipe(path.stem).name == path.stem
