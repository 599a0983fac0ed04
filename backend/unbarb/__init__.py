"""Find the words that make a comment toxic, and offer a civil way to say it."""

from unbarb.detect.detector import Detector
from unbarb.detect.results import Analysis, Span
from unbarb.errors import UnbarbError
from unbarb.rephrase.rephraser import Rephraser
from unbarb.rephrase.results import Edit, Rephrasing, Suggestion

__all__ = ["Analysis", "Detector", "Edit", "Rephraser", "Rephrasing", "Span", "Suggestion", "UnbarbError"]
