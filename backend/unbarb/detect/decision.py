"""The one place that decides: from a model's reading and a policy to the Analysis that every screen shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from unbarb.detect.heads import Reading, sigmoid
from unbarb.detect.results import CATEGORIES, Analysis, Span
from unbarb.detect.spans import choose_words, join_spans, without_openers
from unbarb.text.prose import find_asides
from unbarb.text.words import Word

LISTED = "listed"  # The category of a word on the community's watch list.
# An engine with no categories ranks its findings with the insults.
_GRAVITY = {"threat": 4, "identity_attack": 3, "sexual": 3, "insult": 2, "other": 2, None: 2, "profanity": 1}
_GRAVITY[LISTED] = _GRAVITY["insult"]
_INSULT_OR_SWEARING = [CATEGORIES.index("insult"), CATEGORIES.index("profanity")]
_RANKS = max(_GRAVITY.values()) + 1


@dataclass(frozen=True)
class Policy:
    """A bundle's constants. Each decoder has a `threshold` and a `share_of_peak`."""

    calibration: Mapping[str, float]
    decoder: Mapping[str, float]  # SemEval's one dense span, for `assume_toxic`
    marks: Mapping[str, float]  # every abusive word, for readers
    # Pairs of a score and the one to report for it, by which a language's thresholds become English's.
    levels: Sequence[tuple[float, float]] = ()

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """Bundles of format 1, and those with a span head alone, have one decoder for both uses."""
        calibration = settings.get("calibration", {"scale": 1.0, "bias": 0.0})
        return cls(calibration, settings["decoder"], settings.get("marks", settings["decoder"]))

    def settings(self) -> dict[str, Any]:
        return {"calibration": self.calibration, "decoder": self.decoder, "marks": self.marks}

    def calibrate(self, logits: np.ndarray) -> np.ndarray:
        chances = sigmoid(self.calibration["scale"] * logits + self.calibration["bias"])
        if not self.levels:
            return chances
        own, reported = zip((0, 0), *sorted(self.levels), (1, 1), strict=True)
        return np.interp(chances, own, reported)


def decide(
    text: str,
    words: Sequence[Word],
    reading: Reading,
    policy: Policy,
    threshold: float,
    assume_toxic: bool = False,
) -> Analysis:
    markable = np.array([word.markable for word in words])
    where = sigmoid(reading.where) * markable
    whether = (where if reading.whether is None else policy.calibrate(reading.whether)).round(6)
    score = float(whether.max())
    spans = []
    if assume_toxic or score >= threshold:
        kinds = _word_categories(reading, policy)
        if assume_toxic:
            spans = join_spans(text, words, choose_words(where, policy.decoder), where, kinds)
        else:
            abuse = where if reading.abuse is None else sigmoid(reading.abuse) * markable
            if reading.whether is not None:
                abuse = abuse * (whether >= threshold)  # A long comment's civil windows stay unmarked.
            chosen = without_openers(words, choose_words(abuse, policy.marks))
            spans = join_spans(text, words, chosen, abuse, kinds, by_category=True)
    return conclude(score, threshold, _categories(reading, policy, score), spans)


def conclude(score: float, threshold: float, categories: dict[str, float], spans: list[Span]) -> Analysis:
    """Adds the verdict, the main category and the severity to what an engine found."""
    toxic = score >= threshold
    category = _main_category(categories, spans, threshold) if toxic and categories else None
    return Analysis(score, toxic, categories, True, spans, category, severity_of(toxic, category, score))


def joined(parts: Sequence[Analysis], threshold: float) -> Analysis:
    """A comment in several languages is as toxic as its worst part."""
    worst = max(parts, key=lambda part: part.score)
    categories = {name: max(part.categories.get(name, 0) for part in parts) for name in worst.categories}
    spans = [span for part in parts if part.toxic or part is worst for span in part.spans]
    return conclude(worst.score, threshold, categories, sorted(spans, key=lambda span: span.start))


def severity_of(toxic: bool, category: str | None, score: float) -> float:
    return round(((_GRAVITY[category] if toxic else 0) + score) / _RANKS, 6)


def with_quoted(analysis: Analysis, quotations: str, found: Analysis) -> Analysis:
    """Reports what was `found` in a comment's quotations, and holds none of it against the writer."""
    if not found.toxic:
        return analysis
    whole = [
        Span(start, end, quotations[start:end], found.score, found.category)
        for start, end, _ in find_asides(quotations)
    ]
    return replace(analysis, quoted=found.spans or whole)


def _word_categories(reading: Reading, policy: Policy) -> np.ndarray | None:
    """The whole comment's categories know better than a word's whether swearing is aimed at anyone."""
    if reading.word_categories is None:
        return None
    kinds = sigmoid(reading.word_categories)
    if reading.categories is not None:
        chances = policy.calibrate(reading.categories[_INSULT_OR_SWEARING]).clip(min=1e-6)
        kinds[:, _INSULT_OR_SWEARING] *= chances / chances.max()
    return kinds


def _categories(reading: Reading, policy: Policy, score: float) -> dict[str, float]:
    if reading.categories is not None:
        chances = policy.calibrate(reading.categories)
    elif reading.categories_if_toxic is not None:
        chances = score * sigmoid(reading.categories_if_toxic)
    else:
        return {}
    return {name: round(float(chance), 4) for name, chance in zip(CATEGORIES, chances, strict=False)}


def _main_category(categories: Mapping[str, float], spans: Sequence[Span], threshold: float) -> str:
    """The gravest that is marked or likely, since a comment that swears and threatens is a threat."""
    marked = {span.category for span in spans}
    present = [name for name, chance in categories.items() if name in marked or chance >= threshold]
    if not present:
        return max(categories, key=categories.__getitem__)
    return max(present, key=lambda name: (_GRAVITY[name], categories[name]))
