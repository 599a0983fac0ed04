"""Sets an exported tagger's span decoder, calibration and thresholds, from its own int8 outputs."""

from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from unbarb import Detector
from unbarb.detect.heads import sigmoid
from unbarb.detect.spans import choose_words, join_spans
from unbarb.detect.tagger import Tagger
from unbarb.models.bundle import open_bundle
from unbarb.text.words import read_words
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.files import read_rows
from unbarb_training.metrics.gate import FALSE_ALARM_TARGETS, fit_calibration, threshold_for
from unbarb_training.metrics.spans import post_scores

UNTUNED: dict[str, Any] = {
    "decoder": {"threshold": 0.5, "share_of_peak": 0.0},
    "calibration": {"scale": 1.0, "bias": 0.0},
    "second_look": {"least": -3.5, "most": 1.65, "discount": 0.2},
    "thresholds": dict.fromkeys(FALSE_ALARM_TARGETS, 0.5),
}
_THRESHOLDS = np.arange(0.15, 0.66, 0.025).round(3)
_SHARES_OF_PEAK = (0.0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9)


def tune(bundle: Path, corpus: Corpus) -> dict[str, Any]:
    return {"decoder": _tune_decoder(bundle, corpus), **_tune_gate(bundle, corpus)}


def _tune_decoder(bundle: Path, corpus: Corpus) -> dict[str, float]:
    tagger = Tagger(open_bundle(bundle), "cpu")
    grid = np.zeros((len(_THRESHOLDS), len(_SHARES_OF_PEAK)))
    for post in corpus.dev("spans"):
        words = read_words(post.text, tagger.lexicon)
        if (reading := tagger.read(words)) is None:
            continue
        scores, gold = sigmoid(reading.where) * [word.markable for word in words], post.gold()
        for (row, threshold), (column, share) in product(enumerate(_THRESHOLDS), enumerate(_SHARES_OF_PEAK)):
            marked = choose_words(scores, {"threshold": threshold, "share_of_peak": share})
            spans = join_spans(post.text, words, marked, scores)
            grid[row, column] += post_scores({i for s in spans for i in range(s.start, s.end)}, gold)[0]
    # The development split is small, so prefer a plateau to a lucky peak.
    padded = np.pad(grid, ((1, 1), (0, 0)), mode="edge")
    smooth = padded[:-2] + padded[1:-1] + padded[2:]
    row, column = divmod(int(smooth.argmax()), len(_SHARES_OF_PEAK))
    return {"threshold": float(_THRESHOLDS[row]), "share_of_peak": _SHARES_OF_PEAK[column]}


def _tune_gate(bundle: Path, corpus: Corpus) -> dict[str, Any]:
    """Only these comments come at their natural rate, so the scorecard cross-fits its figures on them."""
    rows = read_rows(corpus.data, "eval/civil_comments_natural.jsonl.gz")
    toxic = np.array([row["label"] == 1 for row in rows])
    analyses = Detector(engine="onnx", device="cpu", models=bundle).analyze_many(row["text"] for row in rows)
    scores = np.array([analysis.score for analysis in analyses]).clip(1e-6, 1 - 1e-6)
    logits = np.log(scores / (1 - scores))
    scale, bias = fit_calibration(logits, toxic)
    clean = sigmoid(scale * logits[~toxic] + bias)
    return {
        "calibration": {"scale": scale, "bias": bias},
        "thresholds": {name: threshold_for(clean, rate) for name, rate in FALSE_ALARM_TARGETS.items()},
    }
