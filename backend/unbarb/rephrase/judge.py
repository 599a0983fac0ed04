"""What the detector's readings mean for rephrasing: civil, rude, or itself the harm."""

from collections.abc import Sequence
from dataclasses import dataclass

from unbarb import stopping
from unbarb.detect.detector import Detector
from unbarb.detect.results import Analysis
from unbarb.rephrase.results import Range

HARMS = ("threat", "identity_attack", "sexual")


@dataclass(frozen=True)
class Limits:
    """A rephraser bundle's `limits`. Its manifest may leave any of them out."""

    civil: float = 0.25  # Plainly civil text scores under this share of the most sensitive threshold.
    swearing: float = 0.5  # Cheerful swearing may go unflagged, but a writer who asks wants it gone.
    harm: float = 0.25  # A suspect text is harmful from this chance of any harm,
    marked_threat: float = 0.03  # or from this chance of a threat, if one is marked.


class Judge:
    def __init__(self, detector: Detector, limits: Limits) -> None:
        self.detector = detector
        self._limits = limits
        self.suspect_from = detector.status.thresholds["high"]
        self.civil_below = limits.civil * self.suspect_from

    def read(self, text: str) -> Analysis:
        """At the highest sensitivity: the writer has asked for help."""
        stopping.check()
        return self.detector.analyze(text, "high")

    def is_civil(self, text: str) -> bool:
        return self.read(text).score < self.civil_below and not self.swears(text)

    def swears(self, text: str) -> bool:
        return self.read(text).categories.get("profanity", 0) >= self._limits.swearing

    def rudeness(self, text: str) -> float:
        analysis = self.read(text)
        return max(analysis.score, analysis.categories.get("profanity", 0))

    def is_flagged(self, text: str) -> bool:
        """Whether a reader at the default sensitivity would see marks."""
        return self.read(text).toxic and self.detector.analyze(text).toxic

    def is_harmful(self, text: str) -> bool:
        """Whether the text is a threat, bigotry or harassment, which politer words would only help along."""
        analysis = self.read(text)
        harm = max(analysis.categories.get(name, 0.0) for name in HARMS)
        threat = analysis.categories["threat"] if analysis.category == "threat" else 0.0
        return analysis.toxic and (harm >= self._limits.harm or threat >= self._limits.marked_threat)

    def hides_harm(self, text: str, passages: Sequence[Range]) -> bool:
        """Reads each passage alone, and the comment without its insults, which can drown out a threat."""
        bare = text
        for start, end in reversed(self.abuse_in(text)):
            bare = bare[:start] + bare[end:]
        parts = [text[start:end] for start, end in passages]
        return any(self.is_harmful(part) and self.is_flagged(part) for part in [bare, *parts])

    def abuse_in(self, text: str) -> list[Range]:
        return [(span.start, span.end) for span in self.read(text).spans]
