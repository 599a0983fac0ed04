"""Sets an exported tagger's policy from its own int8 outputs, through the function that decides."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from unbarb import Analysis
from unbarb.detect.decision import Policy, decide
from unbarb.detect.detector import usable_cores
from unbarb.detect.heads import Reading
from unbarb.detect.tagger import Tagger
from unbarb.models.bundle import open_bundle
from unbarb.text.words import Word
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.evaluation import load_natural_news, load_ruddit
from unbarb_training.data.post import Post
from unbarb_training.metrics.gate import FALSE_ALARM_TARGETS, fit_calibration, set_thresholds
from unbarb_training.metrics.spans import marked_offsets, post_scores

_PLAIN_DECODER = {"threshold": 0.5, "share_of_peak": 0.0}
PLAIN = Policy({"scale": 1.0, "bias": 0.0}, _PLAIN_DECODER, _PLAIN_DECODER)
UNTUNED: dict[str, Any] = {**PLAIN.settings(), "thresholds": dict.fromkeys(FALSE_ALARM_TARGETS, 0.5)}
_THRESHOLDS = np.arange(0.15, 0.66, 0.025).round(3).tolist()
_SHARES_OF_PEAK = (0.0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9)
# An abusive word left showing costs a reader more than a harmless neighbour that is marked with it.
_RECALL_WEIGHT = 2.0


class Read(NamedTuple):
    post: Post
    words: list[Word]
    reading: Reading

    def decide(self, policy: Policy, assume_toxic: bool = False) -> Analysis:
        return decide(self.post.text, self.words, self.reading, policy, 0.0, assume_toxic)


def tune(bundle: Path, corpus: Corpus) -> dict[str, Any]:
    tagger = Tagger(open_bundle(bundle), "cpu")
    news = read_posts(tagger, load_natural_news(corpus.data), mark_civil=False)
    marked = (post for post in corpus.dev("model_labelled") if post.abuse and (post.toxic or 0) >= 0.5)
    policy = Policy(
        _tune_calibration(news),
        _tune_decoder(read_posts(tagger, corpus.dev("spans"))),
        tune_marks(read_posts(tagger, marked)),
    )
    clean = [read for read in news if not read.post.toxic]
    civil = read_posts(
        tagger, (post for post in load_ruddit(corpus.data) if not post.toxic), mark_civil=False
    )
    return {
        **policy.settings(),
        "thresholds": set_thresholds(scores_under(clean, policy), scores_under(civil, policy)),
    }


def read_posts(tagger: Tagger, posts: Iterable[Post], mark_civil: bool = True) -> list[Read]:
    def read(post: Post) -> Read | None:
        words = tagger.read_words(post.text)
        return Read(post, words, reading) if (reading := tagger.read(words, mark_civil)) else None

    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(filter(None, pool.map(read, posts)))


def scores_under(reads: Sequence[Read], policy: Policy) -> np.ndarray:
    return np.array([read.decide(policy).score for read in reads])


def _tune_calibration(news: Sequence[Read]) -> dict[str, float]:
    """Only these comments come at their natural rate, so the scorecard cross-fits its figures on them."""
    scores = scores_under(news, PLAIN).clip(1e-6, 1 - 1e-6)
    scale, bias = fit_calibration(np.log(scores / (1 - scores)), np.array([bool(r.post.toxic) for r in news]))
    return {"scale": round(scale, 4), "bias": round(bias, 4)}


def _tune_decoder(reads: Sequence[Read]) -> dict[str, float]:
    golds = [read.post.gold() for read in reads]

    def total_f1(threshold: float, share: float) -> float:
        policy = replace(PLAIN, decoder={"threshold": threshold, "share_of_peak": share})
        found = (marked_offsets(read.decide(policy, assume_toxic=True)) for read in reads)
        return sum(post_scores(*pair)[0] for pair in zip(found, golds, strict=True))

    grid = np.array([[total_f1(threshold, share) for share in _SHARES_OF_PEAK] for threshold in _THRESHOLDS])
    # The development split is small, so prefer a plateau to a lucky peak.
    padded = np.pad(grid, ((1, 1), (0, 0)), mode="edge")
    smooth = padded[:-2] + padded[1:-1] + padded[2:]
    row, column = divmod(int(smooth.argmax()), len(_SHARES_OF_PEAK))
    return {"threshold": _THRESHOLDS[row], "share_of_peak": _SHARES_OF_PEAK[column]}


def tune_marks(reads: Sequence[Read]) -> dict[str, float]:
    """No share of the peak: a worse word must not hide a bad one."""

    def merit(marks: dict[str, float]) -> float:
        total = 0.0
        for read in reads:
            found, gold = (
                marked_offsets(read.decide(replace(PLAIN, marks=marks))),
                read.post.abusive_offsets(),
            )
            total += len(found & gold) / (_RECALL_WEIGHT * len(gold) + len(found))
        return total

    choices = [_PLAIN_DECODER | {"threshold": threshold} for threshold in _THRESHOLDS]
    return max(choices, key=merit) if reads else _PLAIN_DECODER
