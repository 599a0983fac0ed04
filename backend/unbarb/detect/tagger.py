"""The ONNX engine: one pass of a token tagger says whether, where and of what category."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from unbarb.detect.decision import Policy, decide
from unbarb.detect.heads import Reading, read_heads
from unbarb.detect.network import Network
from unbarb.detect.results import CATEGORIES, Analysis
from unbarb.detect.scales import read_scales
from unbarb.detect.windows import WindowReader
from unbarb.models.bundle import Bundle
from unbarb.text.accents import with_accents
from unbarb.text.lexicon import Lexicon
from unbarb.text.words import Word, read_words

TOKENIZER, LEXICON = "tokenizer.json", "words.txt"


class Tagger:
    name = "onnx"

    def __init__(self, bundle: Bundle, device: str) -> None:
        self.network = Network(bundle, device)
        self.model = bundle.name
        self.scales = read_scales(bundle)
        self.thresholds = bundle.settings["thresholds"]
        self.lexicon = Lexicon.load(bundle.file(LEXICON))
        self._settings = bundle.settings
        self._policy = Policy.from_settings(bundle.settings)
        self.reader = WindowReader(bundle.file(TOKENIZER), **bundle.settings["window"])
        try:
            self.judge("trial", self.read_words("trial"), 0.0, True)
        except (IndexError, KeyError, ValueError):
            raise bundle.damaged("its heads are not those of the model") from None

    @property
    def device(self) -> str:
        return self.network.device

    def read_words(self, text: str) -> list[Word]:
        words = read_words(text, self.lexicon)
        return with_accents(text, words) if "languages" in self._settings else words

    def read(self, words: Sequence[Word], mark_civil: bool = True) -> Reading | None:
        """The raw logits, or None when there is nothing to read."""
        if not any(word.markable for word in words):
            return None
        windows = self.reader.windows(words)
        if not windows:
            return None
        outputs = [self.network.run(window.token_ids, mark_civil) for window in windows]
        return read_heads(len(words), windows, outputs, self._settings["heads"])

    def judge(
        self,
        text: str,
        words: Sequence[Word],
        threshold: float,
        assume_toxic: bool,
        language: str | None = None,
        reported_as: Mapping[str, float] | None = None,
    ) -> Analysis:
        """With a `language`, scores are moved so that its thresholds fall on those of `reported_as`."""
        affordable = self.reader.affordable(words)
        checked = affordable is words or _markable_forms(words) <= _markable_forms(affordable)
        reading = self.read(affordable, mark_civil=assume_toxic)
        if reading is None:
            categories = dict.fromkeys(CATEGORIES, 0.0) if "post" in self._settings["heads"] else {}
            return Analysis(0.0, False, categories, True, [], checked=checked)
        policy = self._policy
        if language and reported_as:
            own = self._settings["languages"][language]
            policy = replace(policy, levels=[(own[name], reported_as[name]) for name in own])
        analysis = decide(text, words, reading, policy, threshold, assume_toxic)
        return analysis if checked else replace(analysis, checked=False)


def _markable_forms(words: Sequence[Word]) -> set[str]:
    return {word.form for word in words if word.markable}
