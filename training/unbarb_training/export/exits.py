"""Sets how sure each early exit must be, so that nearly nothing leaves that the last layer would suspect."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from unbarb.detect.detector import usable_cores
from unbarb.detect.heads import soft_maxima, verdict_columns
from unbarb.detect.tagger import Tagger
from unbarb.detect.windows import Window
from unbarb.models.bundle import open_bundle
from unbarb.text.words import read_words
from unbarb_training.data import written
from unbarb_training.data.corpus import Corpus
from unbarb_training.systems.tagger import HEADS

CLOSED = -100.0
# Quiet threats and implied bigotry take the most layers to see, so they weigh heavily here.
_HARD = ("written_toxic", "dynahate_hate", "model_labelled", "news_toxic")
_ORDINARY = ("news_random", "reddit_clean")
_DOUBTFUL_FROM = 0.2  # a logit just under the most sensitive threshold
_SURROUNDED, _LONGEST_SURROUNDED = 800, 150
_LOST_AT_AN_EXIT = 0.001


def tune_exits(folder: Path, corpus: Corpus) -> list[dict[str, Any]]:
    bundle = open_bundle(folder)
    tagger = Tagger(bundle, "cpu")
    exits = bundle.settings["exits"]
    usual, hard = _texts(corpus, _ORDINARY), _texts(corpus, _HARD)
    ordinary = _verdicts(tagger, usual, len(exits))
    every = np.concatenate([ordinary, _verdicts(tagger, hard + _surrounded(hard, usual), len(exits))])
    doubtful = every[every[:, -1, 0] >= _DOUBTFUL_FROM, :, 0]
    tuned = []
    for stage, exit in enumerate(exits):
        cut = np.quantile(doubtful[:, stage], _LOST_AT_AN_EXIT) if len(doubtful) else CLOSED
        leaving = ordinary[:, stage, 0] < cut
        shifts = np.sum(ordinary[leaving, -1] - ordinary[leaving, stage], axis=0) / max(1, leaving.sum())
        tuned.append(exit | {"civil_below": round(float(cut), 3), "shifts": shifts.round(3).tolist()})
        ordinary = ordinary[~leaving]
    return tuned


def _texts(corpus: Corpus, sources: Sequence[str]) -> list[str]:
    groups, rng = written.read_lines("groups.txt"), random.Random(0)
    return [written.name_group(post, groups, rng).text for name in sources for post in corpus.dev(name)]


def _surrounded(hard: Sequence[str], usual: Sequence[str]) -> list[str]:
    """Civil words around abuse hide it from the first layers more than from the last."""
    inner, outer = ([text for text in texts if len(text) <= _LONGEST_SURROUNDED] for texts in (hard, usual))
    rng = random.Random(0)
    chosen = rng.sample(inner, min(len(inner), _SURROUNDED)) if outer else []
    return [f"{rng.choice(outer)} {text} {rng.choice(outer)}" for text in chosen]


def _verdicts(tagger: Tagger, texts: Sequence[str], exit_count: int) -> np.ndarray:
    """By window and stage: the verdict, then the categories."""
    windows = [w for text in texts for w in tagger.reader.windows(read_words(text, tagger.lexicon))]
    columns = verdict_columns(HEADS)

    def read(window: Window) -> list[np.ndarray]:
        return [soft_maxima(stage.logits[:, columns]) for stage in tagger.network.stages(window.token_ids)]

    with ThreadPoolExecutor(usable_cores()) as pool:
        return np.reshape(list(pool.map(read, windows)), (-1, exit_count + 1, len(columns))).astype(float)
