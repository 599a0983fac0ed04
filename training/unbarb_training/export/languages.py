"""Exports the detector for other languages, with their commonest words and a threshold for each."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from unbarb.detect.languages import COMMONEST
from unbarb.detect.tagger import Tagger
from unbarb.models.bundle import open_bundle, update_settings, write_manifest
from unbarb.text.language import ENGLISH
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.languages import RATED
from unbarb_training.data.vocabulary import count_words, texts_by_language
from unbarb_training.export.encoder import export_encoder
from unbarb_training.export.tuning import PLAIN, UNTUNED, read_posts, scores_under, tune_marks
from unbarb_training.metrics.gate import threshold_for
from unbarb_training.systems.tagger import HEADS, WINDOW, load_model

# What each sensitivity may flag: of real clean posts, and of written ones, most of which look toxic.
_FALSE_ALARMS = {"low": (0.015, 0.02), "medium": (0.035, 0.06), "high": (0.08, 0.14)}
_LISTED_IN_ENGLISH, _LISTED_ELSEWHERE = 25_000, 10_000


def export_languages(model: Path, output: Path, name: str, corpus: Corpus, int8: bool = True) -> None:
    network = load_model(str(model))
    codes = network.config.languages
    export_encoder(network, model, output, int8)
    write_commonest(output, corpus, codes)
    write_manifest(output, "languages", name, {"heads": HEADS, "window": WINDOW, **UNTUNED, "languages": {}})
    update_settings(output, _tune(Tagger(open_bundle(output), "cpu"), corpus, codes))


def write_commonest(output: Path, corpus: Corpus, codes: Sequence[str]) -> None:
    lists = {
        code: count_words(texts).most_common(_LISTED_IN_ENGLISH if code == ENGLISH else _LISTED_ELSEWHERE)
        for code, texts in texts_by_language(corpus, codes).items()
    }
    joined = {code: " ".join(word for word, _ in listed) for code, listed in lists.items()}
    (output / COMMONEST).write_text(json.dumps(joined, ensure_ascii=False), encoding="utf-8")


def _tune(tagger: Tagger, corpus: Corpus, codes: Sequence[str]) -> dict[str, Any]:
    marked = (post for code in codes for post in corpus.dev(f"{code}_written") if post.abuse)
    marks = tune_marks(read_posts(tagger, marked))
    written = {code: _clean_scores(tagger, corpus, [f"{code}_written"]) for code in codes}
    pooled = np.concatenate(list(written.values()))
    thresholds = {
        code: _thresholds(_clean_scores(tagger, corpus, RATED.get(code, ())), written[code], pooled)
        for code in codes
    }
    return {"decoder": marks, "marks": marks, "languages": thresholds}


def _clean_scores(tagger: Tagger, corpus: Corpus, sources: Sequence[str]) -> np.ndarray:
    posts = (post for name in sources for post in corpus.dev(name) if (post.toxic or 0) < 0.5)
    return scores_under(read_posts(tagger, posts), PLAIN)


def _thresholds(rated: np.ndarray, written: np.ndarray, pooled: np.ndarray) -> dict[str, float]:
    """One language's written examples are too few to trust alone, so those of all have half the say."""

    def lowest(scores: np.ndarray, share: float) -> float:
        return threshold_for(scores, share) if len(scores) else 0.0

    return {
        name: round(max(lowest(rated, share), (lowest(written, near) + lowest(pooled, near)) / 2), 6)
        for name, (share, near) in _FALSE_ALARMS.items()
    }
