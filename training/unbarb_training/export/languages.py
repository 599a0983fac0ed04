"""Exports the detector for other languages, with their commonest words and a threshold for each."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from unbarb.detect.decision import Policy
from unbarb.detect.languages import COMMONEST
from unbarb.detect.network import BAG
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

# The share of a language's clean development posts that each sensitivity may flag.
_FALSE_ALARMS = {"low": 0.015, "medium": 0.035, "high": 0.08}
_LISTED_IN_ENGLISH, _LISTED_ELSEWHERE = 25_000, 10_000


def export_languages(model: Path, output: Path, name: str, corpus: Corpus, int8: bool = True) -> None:
    network = load_model(str(model))
    codes = network.config.languages
    export_encoder(network, model, output, int8)
    if (model / BAG).exists():
        shutil.copyfile(model / BAG, output / BAG)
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
    thresholds = {code: _thresholds(tagger, corpus, code) for code in codes}
    return {**asdict(Policy(PLAIN.calibration, marks, marks)), "languages": thresholds}


def _thresholds(tagger: Tagger, corpus: Corpus, code: str) -> dict[str, float]:
    posts = (post for name in RATED.get(code, [f"{code}_written"]) for post in corpus.dev(name))
    scores = scores_under(read_posts(tagger, (post for post in posts if (post.toxic or 0) < 0.5)), PLAIN)
    return {name: threshold_for(np.append(scores, 0.5), share) for name, share in _FALSE_ALARMS.items()}
