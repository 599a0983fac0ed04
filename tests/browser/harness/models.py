"""The real server around a detector whose answers a test can predict, watch and hold back."""

import re
import threading
from contextlib import contextmanager

from tests.fake_languages import with_language
from tests.server.fakes import FakeDetector, fake_app, port_of
from unbarb import Span
from unbarb.detect.decision import conclude, with_quoted
from unbarb.text.prose import find_true_asides, keep_quotations

WORDS = {
    "idiot": "insult",
    "moron": "insult",
    "🖕": "insult",
    "damn": "profanity",
    "vermin": "identity_attack",
    "nudes": "sexual",
}
SENSITIVE_WORDS = WORDS | {"silly": "other"}
THREATS_WITHOUT_A_SPAN = {"watch your back": 0.95, "we shall see": 0.6}


class WordDetector:
    """Marks the WORDS, outside real quotations and code."""

    status = FakeDetector.status

    def __init__(self):
        self.may_answer = threading.Event()
        self.reset()

    def reset(self):
        self.seen = []
        self.may_answer.set()

    def analyze(self, text, sensitivity="medium"):
        self.seen.append(text)
        self.may_answer.wait()
        words = SENSITIVE_WORDS if sensitivity == "high" else WORDS
        own, quotations = text, keep_quotations(text)
        for start, end, _ in find_true_asides(text):
            own = own[:start] + " " * (end - start) + own[end:]
        return with_quoted(self._find(own, words), quotations, self._find(quotations, words))

    def _find(self, text, words):
        spans = [
            Span(*match.span(), match[0], 0.9, words[match[0]])
            for match in re.finditer("|".join(words), text)
        ]
        categories = {span.category: span.score for span in spans}
        for phrase, score in THREATS_WITHOUT_A_SPAN.items():
            if phrase in text:
                categories["threat"] = score
        score = max(categories.values(), default=0.01)
        return with_language(conclude(score, 0.5, categories, spans), text)


@contextmanager
def word_server():
    detector = WordDetector()
    with port_of(fake_app(detector)) as port:
        yield detector, port
