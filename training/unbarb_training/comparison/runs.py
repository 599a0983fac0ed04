"""Trains a published span system on a benchmark, and opens the finished run."""

import time
from pathlib import Path

import msgspec
import numpy as np

from unbarb.detect.tagger import LEXICON
from unbarb.errors import UnbarbError
from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.data.vocabulary import common_words
from unbarb_training.loop import CHECKPOINT, seconds_trained
from unbarb_training.metrics.spans import post_scores
from unbarb_training.published.bert_seq import BertSeq
from unbarb_training.published.catalogue import SYSTEMS
from unbarb_training.published.interface import SpanSystem, mark
from unbarb_training.recipe import SpanRecipe

FINISHED = "finished.json"
_STEPS = np.linspace(0.025, 0.975, 20)


class Finished(msgspec.Struct):
    recipe: SpanRecipe
    threshold: float
    development_f1: float
    seconds: float


def run_folder(recipe: SpanRecipe, benchmark: Benchmark, runs: Path) -> Path:
    return runs / benchmark.name / recipe.name


def train_span_system(recipe: SpanRecipe, benchmark: Benchmark, runs: Path) -> Finished:
    """A finished run is left as it is."""
    run = run_folder(recipe, benchmark, runs)
    if (run / FINISHED).exists():
        return open_run(run, recipe)[1]
    started = time.monotonic() - seconds_trained(run)
    system = SYSTEMS[recipe.system](recipe, run)
    system.folder.mkdir(parents=True, exist_ok=True)
    common_words(post.text for post in benchmark.train).save(system.folder / LEXICON)
    system.learn(benchmark)
    threshold, f1 = _choose_threshold(system, benchmark)
    system.settle(threshold, benchmark)
    finished = Finished(recipe, threshold, f1, time.monotonic() - started)
    (run / FINISHED).write_bytes(msgspec.json.encode(finished))
    (run / CHECKPOINT).unlink(missing_ok=True)
    return finished


def open_run(run: Path, expected: SpanRecipe | None = None) -> tuple[SpanSystem, Finished]:
    if not (run / FINISHED).is_file():
        command = f"unbarb-train train {run.name} --benchmark {run.parent.name}"
        raise UnbarbError(f"{run} holds no finished run. Run `{command}` first.")
    finished = msgspec.json.decode((run / FINISHED).read_bytes(), type=Finished)
    if expected not in (None, finished.recipe):
        raise UnbarbError(f"{run} comes from another recipe. Delete it or rename the recipe.")
    return SYSTEMS[finished.recipe.system](finished.recipe, run), finished


def export_span_run(run: Path, output: Path, int8: bool) -> None:
    system, _ = open_run(run)
    if not isinstance(system, BertSeq):
        raise UnbarbError(
            f"{run} is a {system.recipe.system} run. Only bert_seq and span_bert_seq runs export."
        )
    system.export(output, int8)


def _choose_threshold(system: SpanSystem, benchmark: Benchmark) -> tuple[float, float]:
    """The threshold with the best development F1, unless the recipe fixes one, and that F1."""
    posts = [system.read(post.text) for post in benchmark.dev]
    scores = [scored.words for scored in system.score_words(posts)]
    if system.recipe.threshold is None:
        # Attention and LIME weights have scales of their own, which the posts' highest scores reveal.
        peaks = [
            each[[w.markable for w in words]].max(initial=0)
            for words, each in zip(posts, scores, strict=True)
        ]
        candidates = np.unique([*_STEPS, *np.quantile(peaks, _STEPS)])
        candidates = candidates[candidates > 0]
    else:
        candidates = np.array([system.recipe.threshold])
    totals = np.zeros(len(candidates))
    for post, words, each in zip(benchmark.dev, posts, scores, strict=True):
        gold = post.gold
        for index, threshold in enumerate(candidates):
            spans = mark(post.text, words, each, threshold)
            totals[index] += post_scores({i for span in spans for i in range(span.start, span.end)}, gold)[0]
    best = np.flatnonzero(totals == totals.max())
    return float(candidates[best[len(best) // 2]]), float(totals.max() / len(posts))
