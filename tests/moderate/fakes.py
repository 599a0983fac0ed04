"""A detector that knows a few words, and scans that use it."""

import json
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.fake_languages import READ, with_language
from unbarb.detect.decision import conclude, with_quoted
from unbarb.detect.results import CATEGORIES, Span
from unbarb.moderate.job import Job, run_job
from unbarb.moderate.reading.context import Choices, Context
from unbarb.moderate.reading.inputs import Inputs
from unbarb.rephrase.results import Edit, Rephrasing, Suggestion
from unbarb.text.prose import find_true_asides, keep_quotations

EXPORTS = Path(__file__).with_name("exports")
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))
WORDS = {
    "idiot": (0.95, "insult"),
    "crap": (0.7, "profanity"),
    "kill you": (0.6, "threat"),
    "send nudes": (0.55, "sexual"),
}


class FakeDetector:
    status = SimpleNamespace(model="fake", thresholds={"medium": 0.5}, fallback_reason=None, languages=READ)

    def analyze_many(self, texts, sensitivity="medium"):
        return [self.analyze(text) for text in texts]

    def analyze(self, text):
        own = text
        for start, end, _ in find_true_asides(text):
            own = own[:start] + " " * (end - start) + own[end:]
        quotations = keep_quotations(text)
        return with_quoted(self.read(own), quotations, self.read(quotations))

    def read(self, text):
        spans = [
            Span(*found.span(), found[0], *WORDS[found[0]]) for found in re.finditer("|".join(WORDS), text)
        ]
        categories = dict.fromkeys(CATEGORIES, 0.0) | {span.category: span.score for span in spans}
        return with_language(conclude(max(0.02, *categories.values()), 0.5, categories, spans), text)


class FakeRephraser:
    def rephrase(self, text):
        if "Hola" in text:
            return Rephrasing([], "not_english", "Only English is rephrased.")
        if "at length" in text:
            return Rephrasing([], "no_civil_version", "There was not time.")
        if (start := text.find("idiot")) < 0:
            return Rephrasing([], "no_civil_version")
        return Rephrasing(
            [Suggestion(text.replace("idiot", "friend"), [Edit(start, start + 5, "friend")])], None
        )


@contextmanager
def saved(data, name):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data.encode() if isinstance(data, str) else data)
        yield path


def read_paths(*paths, **choices):
    """The comments, and what the user was told about them."""
    notes = []
    return list(Inputs(paths).comments(Context(Choices(**choices), notes.append))), notes


def read(data, name="comments.csv", **choices):
    with saved(data, name) as path:
        return read_paths(path, **choices)


def texts(data, name="comments.csv", **options):
    rows, _ = read(data, name, **options)
    assert [row.problem for row in rows if row.problem] == []
    return [row.text for row in rows]


def fake_scan(data, name="comments.jsonl", detector=None, **settings):
    with saved(data, name) as path:
        return run_job(Job([path], **settings), lambda: (detector or FakeDetector(), rephraser_for(settings)))


def rephraser_for(settings):
    return FakeRephraser() if "extras" in settings and settings["extras"].rephrasing else None
