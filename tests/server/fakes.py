"""Models with known answers, for tests of what the server does around them."""

import re
import threading
from contextlib import contextmanager

from werkzeug.serving import make_server

from tests.fake_languages import READ, with_language
from unbarb import Analysis, Edit, Rephrasing, Span, Suggestion
from unbarb.detect.detector import Status
from unbarb.server.app import create_app
from unbarb.server.service import Service

WORDS = {"idiot": ("insult", 0.9), "damn": ("profanity", 0.6)}
NOT_ENGLISH = Rephrasing([], "not_english", "Only English is rephrased.")


class FakeDetector:
    """Flags the WORDS, and "meh" as well at high sensitivity."""

    status = Status("onnx", "cpu", "fake-detector", None, {"low": 0.8, "medium": 0.5, "high": 0.3}, {}, READ)

    def analyze(self, text, sensitivity="medium"):
        words = WORDS | ({"meh": ("other", 0.4)} if sensitivity == "high" else {})
        spans = [
            Span(*match.span(), match[0], words[match[0]][1], words[match[0]][0])
            for match in re.finditer("|".join(words), text)
        ]
        categories = dict.fromkeys(["insult", "profanity", "identity_attack", "threat", "other"], 0.01)
        categories |= {span.category: span.score for span in spans}
        return with_language(Analysis(max(categories.values()), bool(spans), categories, True, spans), text)


class FakeRephraser:
    model = "fake-rephraser"

    def rephrase(self, text):
        edits = [Edit(*match.span(), "friend") for match in re.finditer("idiot", text)]
        if not edits:
            return Rephrasing([], "not_toxic")
        if "Hola" in text:
            return NOT_ENGLISH
        return Rephrasing([Suggestion(text.replace("idiot", "friend"), edits)], None)


def fake_app(detector=None, rephraser=None, token=None, sensitivity="medium"):
    return create_app(Service(detector or FakeDetector(), rephraser or FakeRephraser(), sensitivity), token)


@contextmanager
def port_of(app):
    """Serves `app` from a thread, on a free port."""
    with make_server("127.0.0.1", 0, app, threaded=True) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.port
        finally:
            server.shutdown()
