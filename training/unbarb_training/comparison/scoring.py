"""Scores a span system on a benchmark's test posts, and shows where it goes wrong."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec
from sklearn.metrics import roc_auc_score

from unbarb import Analysis, Detector
from unbarb.errors import UnbarbError
from unbarb_training.comparison.results import Row, percent
from unbarb_training.comparison.runs import open_run, run_folder
from unbarb_training.data.benchmarks import Benchmark, clean_test_comments
from unbarb_training.data.spans import runs_of
from unbarb_training.metrics.spans import marked_offsets, span_scores
from unbarb_training.recipe import SpanRecipe

SHIPPED = "shipped"
_ANSWERS = "answers.json"


class _Answers(msgspec.Struct):
    marked: list[set[int]]
    auc: float | None
    seconds: float


def score_run(recipe: SpanRecipe, benchmark: Benchmark, runs: Path) -> tuple[Row, list[set[int]]]:
    """A row of results, and the characters marked in each test post. The run keeps its answers."""
    run = run_folder(recipe, benchmark, runs)
    system, finished = open_run(run, recipe)
    if not (run / _ANSWERS).exists():
        answers = _answer(
            lambda texts: system.analyze(texts, finished.threshold), benchmark, system.classifies_posts
        )
        (run / _ANSWERS).write_bytes(msgspec.json.encode(answers))
    answers = msgspec.json.decode((run / _ANSWERS).read_bytes(), type=_Answers)
    training = {
        "development_f1": percent(finished.development_f1),
        "threshold": f"{finished.threshold:.3g}",
        "training_seconds": f"{finished.seconds:.0f}",
    }
    return _row(recipe.name, benchmark, answers) | training, answers.marked


def score_shipped(benchmark: Benchmark) -> tuple[Row, list[set[int]]]:
    if benchmark.name != "semeval":
        raise UnbarbError("The shipped detector was trained on the raters' posts. Score it on semeval.")
    detector = Detector(engine="onnx")
    answers = _answer(lambda texts: detector.analyze_many(texts, assume_toxic=True), benchmark, True)
    return _row(SHIPPED, benchmark, answers), answers.marked


def mistakes(benchmark: Benchmark, marked: Sequence[set[int]], count: int) -> Iterator[dict[str, object]]:
    """Test posts with a span that touches no gold, then posts with a gold span that nothing touches."""
    posts = [(post.text, post.gold, ours) for post, ours in zip(benchmark.test, marked, strict=True)]
    random.Random(0).shuffle(posts)
    kinds = {
        "false positive": [(text, gold, ours) for text, gold, ours in posts if _has_stray_span(ours, gold)],
        "false negative": [(text, gold, ours) for text, gold, ours in posts if _has_stray_span(gold, ours)],
    }
    for kind, found in kinds.items():
        for text, gold, ours in found[:count]:
            quoted = [[text[start:end] for start, end in runs_of(offsets)] for offsets in (ours, gold)]
            yield {"mistake": kind, "marked": quoted[0], "gold": quoted[1], "text": text}


def _has_stray_span(offsets: set[int], others: set[int]) -> bool:
    return any(others.isdisjoint(range(*span)) for span in runs_of(offsets))


def _answer(analyze: Callable[[list[str]], list[Analysis]], benchmark: Benchmark, with_auc: bool) -> _Answers:
    started = time.monotonic()
    toxic = analyze([post.text for post in benchmark.test])
    seconds, auc = time.monotonic() - started, None
    if with_auc:
        clean = analyze(clean_test_comments(benchmark.corpus.data))
        auc = float(
            roc_auc_score([1] * len(toxic) + [0] * len(clean), [each.score for each in toxic + clean])
        )
    return _Answers(list(map(marked_offsets, toxic)), auc, seconds)


def _row(name: str, benchmark: Benchmark, answers: _Answers) -> Row:
    scores = span_scores(answers.marked, [post.gold for post in benchmark.test])
    return {
        "benchmark": benchmark.name,
        "recipe": name,
        "f1": percent(scores.f1.mean),
        "f1_low": percent(scores.f1.low),
        "f1_high": percent(scores.f1.high),
        "precision": percent(scores.precision.mean),
        "recall": percent(scores.recall.mean),
        "auc": "" if answers.auc is None else percent(answers.auc),
        "scoring_seconds": f"{answers.seconds:.1f}",
    }
