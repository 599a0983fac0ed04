"""Every published span system, trained on tiny data in which one word is toxic."""

import json
from dataclasses import replace

import numpy as np
import pytest

from unbarb import Detector
from unbarb_training.comparison.runs import train_span_system
from unbarb_training.comparison.scoring import score_run
from unbarb_training.data.benchmarks import SpanPost, load_benchmark
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.leaks import fingerprint
from unbarb_training.published.catalogue import SYSTEMS
from unbarb_training.recipe import SpanRecipe

POST_LABELS = {"benchmark": 200, "wikipedia_clean": 200}
LEARNERS = sorted(set(SYSTEMS) - {"random", "hate_match"})


@pytest.fixture(scope="module")
def semeval(tiny_data):
    return load_benchmark("semeval", Corpus(tiny_data))


def trained_and_scored(benchmark, runs, **fields):
    recipe = SpanRecipe(name="tiny", batch_tokens=100, **fields)
    train_span_system(recipe, benchmark, runs)
    return score_run(recipe, benchmark, runs)[0]


@pytest.mark.parametrize("system", LEARNERS)
def test_it_learns_which_word_is_toxic(system, semeval, tiny_bert, tmp_path):
    classifies = SYSTEMS[system].classifies_posts
    if classifies:
        semeval = replace(semeval, train=[SpanPost(post.text, None) for post in semeval.train])
    row = trained_and_scored(
        semeval, tmp_path, system=system, base=str(tiny_bert), learning_rate=5e-3, epochs=8, mix=POST_LABELS
    )
    # One test post of the 31 has an insult that training never saw.
    assert float(row["f1"]) > 90
    assert float(row["auc"]) > 90 if classifies else not row["auc"]


def test_the_baselines_score_as_their_rule_says(semeval, tmp_path):
    nothing = trained_and_scored(semeval, tmp_path / "nothing", system="random", threshold=1.0)
    chance = trained_and_scored(semeval, tmp_path / "chance", system="random", threshold=0.5)
    lists = ["lexicons/davidson_ngrams.jsonl.gz", "lexicons/ldnoobw_en.jsonl.gz"]
    listed = trained_and_scored(semeval, tmp_path, system="hate_match", threshold=0.5, word_lists=lists)
    assert float(nothing["f1"]) == 0 < float(chance["precision"]) < 35
    assert float(listed["recall"]) == 100 > float(listed["precision"]) > 95


@pytest.mark.parametrize("name", ["semeval", "raters-1"])
def test_no_development_or_test_post_is_trained_on(tiny_data, name):
    benchmark = load_benchmark(name, Corpus(tiny_data))
    trained = [*benchmark.train, *benchmark.labelled_posts({**POST_LABELS, "news_toxic": 200}, 0)]
    parts = [{fingerprint(post.text) for post in part} for part in (trained, benchmark.dev, benchmark.test)]
    assert all(parts) and len(set.union(*parts)) == sum(map(len, parts))


def test_the_raters_splits_differ_by_seed_and_hold_a_tenth_for_testing(tiny_data):
    first, second = (load_benchmark(f"raters-{seed}", Corpus(tiny_data)).test for seed in (1, 2))
    assert len(first) == len(second) == 20
    assert [post.text for post in first] != [post.text for post in second]
    assert SpanPost("abc", np.array([0.5, 2 / 3, 0])).gold == {1}


@pytest.mark.parametrize("system", ["bert_seq", "span_bert_seq"])
def test_a_tagger_exports_to_a_bundle_that_is_served(system, unbarb_train, tiny_data, tiny_bert, tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text(
        f"system = '{system}'\nbase = '{tiny_bert}'\nlearning_rate = 5e-3\nepochs = 8\nbatch_tokens = 100"
    )
    unbarb_train("train", recipe, "--data", tiny_data, "--runs", tmp_path)
    unbarb_train("export", tmp_path / "semeval" / "mine", tmp_path / "bundle")
    detector = Detector(engine="onnx", models=tmp_path / "bundle")
    assert [span.text for span in detector.analyze("park tax idiot bus river").spans] == ["idiot"]
    assert not detector.analyze("park tax friend bus river").spans


def test_one_command_trains_and_another_scores_and_shows_mistakes(unbarb_train, tiny_data, tmp_path):
    folders = "--data", tiny_data, "--runs", tmp_path
    score = "compare", "spans", "train-match", *folders, "--results", tmp_path
    assert "Run `unbarb-train train train-match" in unbarb_train(*score, exit_code=1)
    unbarb_train("train", "train-match", *folders)
    finished = (tmp_path / "semeval/train-match/finished.json").read_bytes()
    unbarb_train("train", "train-match", *folders)
    assert (tmp_path / "semeval/train-match/finished.json").read_bytes() == finished

    unbarb_train(*score)
    _, *mistakes = unbarb_train(*score, "--errors", 5).splitlines()
    assert [(row["mistake"], row["gold"]) for row in map(json.loads, mistakes)] == [
        ("false negative", ["halfwit"])
    ]
    _, row = (tmp_path / "spans.csv").read_text().splitlines()
    assert row.startswith(f"semeval,train-match,{100 * 30 / 31:.2f},")
    assert "Only bert_seq" in unbarb_train("export", tmp_path / "semeval/train-match", tmp_path, exit_code=1)
