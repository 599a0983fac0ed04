"""Sets how sure each early exit must be, so that nearly nothing leaves that the last layer would suspect."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from unbarb.detect.detector import usable_cores
from unbarb.detect.tagger import Tagger
from unbarb.models.bundle import open_bundle
from unbarb.text.words import read_words
from unbarb_training.data import written
from unbarb_training.data.corpus import Corpus

CLOSED = -100.0
# Quiet threats and implied bigotry take the most layers to see, so they weigh heavily here.
_SOURCES = ("written_toxic", "dynahate_hate", "model_labelled", "news_toxic")
_SUSPECT_FROM = 0.0
_LOST_AT_AN_EXIT = 0.003


def tune_exits(folder: Path, corpus: Corpus) -> list[dict[str, Any]]:
    bundle = open_bundle(folder)
    tagger = Tagger(bundle, "cpu")
    groups, rng = written.read_lines("groups.txt"), random.Random(0)
    texts = [written.name_group(post, groups, rng).text for name in _SOURCES for post in corpus.dev(name)]
    windows = [w for text in texts for w in tagger.reader.windows(read_words(text, tagger.lexicon))]
    with ThreadPoolExecutor(usable_cores()) as pool:
        rows = pool.map(lambda w: [stage.verdict for stage in tagger.network.stages(w.token_ids)], windows)
        suspect = np.array([row[:-1] for row in rows if row[-1] >= _SUSPECT_FROM])
    if not suspect.size:
        return bundle.settings["exits"]
    cuts = np.quantile(suspect, _LOST_AT_AN_EXIT, axis=0).clip(max=_SUSPECT_FROM - 1)
    return [
        exit | {"civil_below": round(float(cut), 3)}
        for exit, cut in zip(bundle.settings["exits"], cuts, strict=True)
    ]
