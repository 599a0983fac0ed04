"""The engine that needs no ONNX Runtime: an SVM judges each sentence, and LIME finds the words to blame."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil

import numpy as np
from scipy.special import expit

from unbarb.detect.decision import conclude
from unbarb.detect.fallback_lime import explain
from unbarb.detect.fallback_svm import Svm
from unbarb.detect.results import Analysis
from unbarb.detect.scales import read_scales
from unbarb.detect.settings import FallbackSettings
from unbarb.detect.spans import choose_words, join_spans
from unbarb.models.bundle import Bundle
from unbarb.models.devices import choose_device
from unbarb.stopping import check
from unbarb.text.lexicon import Lexicon
from unbarb.text.sentences import split_sentences
from unbarb.text.words import Word

SVM, LEXICON = "svm.json", "words.txt"
LONGEST_PASSAGE = 40
MOST_EXPLAINED = 32


@dataclass(frozen=True)
class Passage:
    """A sentence, or part of a long one. Judging these singly keeps civil text from diluting an insult."""

    word_indices: list[int]
    forms: list[str]


class Fallback:
    name = "lime"
    device = "cpu"

    def __init__(self, bundle: Bundle, device: str) -> None:
        if device != "auto":
            choose_device(device)  # Nothing here runs on a GPU, but naming a missing one is still an error.
        bundle.read_settings(FallbackSettings)
        self.model = bundle.name
        self.scales = read_scales(bundle)
        self.thresholds = bundle.settings["thresholds"]
        self._settings = bundle.settings
        self.lexicon = Lexicon.load(bundle.file(LEXICON))
        self._svm = Svm.load(bundle.file(SVM))

    def judge(self, text: str, words: Sequence[Word], threshold: float, assume_toxic: bool) -> Analysis:
        passages = split_passages(text, words)
        if not passages:
            return conclude(0.0, threshold, {}, [])
        margins = np.array([self._svm.margin(passage.forms) for passage in passages])
        scores = calibrate(margins, self._settings["calibration"])
        score = float(scores.max())
        if score < threshold and not assume_toxic:
            return conclude(score, threshold, {}, [])

        flagged = scores >= threshold
        weights = weigh_words(self._svm, passages, margins, flagged | assume_toxic, len(words))
        marked = mark_words(weights, passages, flagged, assume_toxic, self._settings["decoder"])
        spans = join_spans(text, words, marked, _word_scores(weights, passages, scores))
        return conclude(score, threshold, {}, spans)


def split_passages(text: str, words: Sequence[Word]) -> list[Passage]:
    starts = [start for start, _ in split_sentences(text)]
    readable = (index for index, word in enumerate(words) if word.markable)
    passages = []
    for _, group in groupby(readable, lambda index: bisect_right(starts, words[index].start)):
        sentence = list(group)
        parts = ceil(len(sentence) / LONGEST_PASSAGE)
        for first, stop in pairwise(part * len(sentence) // parts for part in range(parts + 1)):
            indices = sentence[first:stop]
            passages.append(Passage(indices, [words[index].form.lower() for index in indices]))
    return passages


def calibrate(margins: np.ndarray, calibration: Mapping[str, float]) -> np.ndarray:
    return expit(calibration["scale"] * margins + calibration["bias"]).round(4)


def weigh_words(
    svm: Svm, passages: Sequence[Passage], margins: np.ndarray, wanted: np.ndarray, word_count: int
) -> np.ndarray:
    """LIME's weight for each word of the wanted passages, and zero elsewhere.

    Only the most toxic distinct passages are explained. In the rest, a word gets the weight it had in those.
    """
    weights = np.zeros(word_count)
    explained: dict[tuple[str, ...], np.ndarray] = {}
    seen: dict[str, float] = {}
    for index in np.argsort(-margins, kind="stable"):
        check()
        if not wanted[index]:
            continue
        forms = tuple(passages[index].forms)
        if forms not in explained and len(explained) < MOST_EXPLAINED:
            explained[forms] = explain(svm, forms)
            seen.update(zip(forms, explained[forms], strict=True))
        found = explained[forms] if forms in explained else [seen.get(form, 0.0) for form in forms]
        weights[passages[index].word_indices] = found
    return weights


def mark_words(
    weights: np.ndarray,
    passages: Sequence[Passage],
    flagged: np.ndarray,
    assume_toxic: bool,
    decoder: Mapping[str, float],
) -> np.ndarray:
    """Each flagged passage shows its own worst words, and any word that would be toxic by itself."""
    marked = choose_words(weights, decoder) & assume_toxic
    for index in np.flatnonzero(flagged).tolist():
        check()
        indices = passages[index].word_indices
        marked[indices] |= choose_words(weights[indices], decoder) | (weights[indices] >= decoder["enough"])
    return marked


def _word_scores(weights: np.ndarray, passages: Sequence[Passage], scores: np.ndarray) -> np.ndarray:
    """A passage's worst word has the passage's score, and its other words their share of that."""
    word_scores = np.zeros(len(weights))
    for passage, score in zip(passages, scores, strict=True):
        check()
        own = weights[passage.word_indices]
        if own.max() > 0:
            word_scores[passage.word_indices] = score * own / own.max()
    return word_scores
