"""The ONNX engine: one pass of a token tagger says whether, where and of what category."""

from collections.abc import Sequence

import numpy as np

from unbarb.detect.heads import Reading, read_heads, sigmoid
from unbarb.detect.results import CATEGORIES, Analysis
from unbarb.detect.second_look import look_again
from unbarb.detect.spans import choose_words, join_spans
from unbarb.detect.windows import WindowReader
from unbarb.models.bundle import Bundle
from unbarb.models.session import Session
from unbarb.text.language import is_english
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import Word, read_words

GRAPH, TOKENIZER, LEXICON = "model.onnx", "tokenizer.json", "words.txt"
_LAST_RESORT = 0.3


class Tagger:
    name = "onnx"

    def __init__(self, bundle: Bundle, device: str) -> None:
        self.model = bundle.name
        self.thresholds = bundle.settings["thresholds"]
        self.lexicon = Lexicon.load(bundle.folder / LEXICON)
        self._settings = bundle.settings
        self._session = Session(bundle.folder / GRAPH, device)
        self._reader = WindowReader(bundle.folder / TOKENIZER, **bundle.settings["window"])

    @property
    def device(self) -> str:
        return self._session.device

    def read(self, words: Sequence[Word]) -> Reading | None:
        """The raw logits, or None when there is nothing to read."""
        windows = self._reader.windows(words) if any(word.markable for word in words) else []
        if not windows:
            return None
        # One window a run: in a batch, dynamic quantization makes scores depend on batch-mates.
        outputs = [self._session.run({"input_ids": window.token_ids[None]})[0][0] for window in windows]
        return read_heads(len(words), windows, outputs, self._settings["heads"])

    def analyze(self, text: str, threshold: float, assume_toxic: bool) -> Analysis:
        words = read_words(text, self.lexicon)
        english = is_english(text, words, self.lexicon)
        reading = self.read(words)
        if reading is None:
            categories = dict.fromkeys(CATEGORIES, 0.0) if "category" in self._settings["heads"] else {}
            return Analysis(0.0, False, categories, english, [])

        if "second_look" in self._settings:
            reading = look_again(text, words, reading, self.read, self._settings["second_look"])
        where = sigmoid(reading.where) * [word.markable for word in words]
        whether = where if reading.whether is None else self._calibrate(reading.whether)
        whether = whether.round(6)
        score = float(whether.max())
        toxic = score >= threshold
        decoder = self._settings["decoder"]
        if reading.whether is not None and not assume_toxic:
            where *= whether >= threshold  # A long comment's civil windows stay unmarked.
            if where.max() < decoder["threshold"]:
                # Raters disagree on which word is worst, which lowers every word's score. Still show one.
                decoder = {**decoder, "threshold": _LAST_RESORT}
        marked = choose_words(where, decoder) & (toxic or assume_toxic)
        kinds = None if reading.word_categories is None else sigmoid(reading.word_categories)
        spans = join_spans(text, words, marked, where, kinds)
        return Analysis(score, toxic, _categories(reading, score, marked), english, spans)

    def _calibrate(self, logits: np.ndarray) -> np.ndarray:
        calibration = self._settings["calibration"]
        return sigmoid(calibration["scale"] * logits + calibration["bias"])


def _categories(reading: Reading, score: float, marked: np.ndarray) -> dict[str, float]:
    if reading.word_categories is None:
        return {}
    rows = [*reading.word_categories[marked], *([] if reading.categories is None else [reading.categories])]
    given_toxic = sigmoid(np.max(rows, axis=0)) if rows else np.zeros(len(CATEGORIES))
    return {name: round(score * float(share), 4) for name, share in zip(CATEGORIES, given_toxic, strict=True)}
