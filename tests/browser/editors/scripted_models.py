"""The real server around models whose answers a test can predict and set."""

import re
import threading
from contextlib import contextmanager

from werkzeug.serving import make_server

from tests.fake_languages import with_language
from tests.server.fakes import FakeDetector, fake_app
from unbarb import Edit, Rephrasing, Span, Suggestion
from unbarb.detect.decision import conclude

RUDE = re.compile(r"idiot|stupid|moron")


class ScriptedModels:
    """Marks the RUDE words. Each of `rewrites`, as {old: new, ...}, makes one suggestion."""

    status = FakeDetector.status
    model = "scripted"

    def __init__(self):
        self.may_answer = threading.Event()
        self.port = 0
        self.reset()

    def start_server(self):
        self._server = make_server("127.0.0.1", self.port, fake_app(self, self), threaded=True)
        self.port = self._server.port
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop_server(self):
        self._server.shutdown()
        self._server.server_close()

    @contextmanager
    def server_stopped(self):
        self.stop_server()
        try:
            yield
        finally:
            self.start_server()

    def reset(self):
        self.rewrites = [{", idiot": "", "stupid": "weak", "moron": "friend"}]
        self.reason = "no_civil_version"
        self.analyzed = []
        self.rephrased = []
        self.may_answer.set()

    def analyze(self, text, sensitivity="medium"):
        self.analyzed.append(text)
        spans = [Span(*match.span(), match[0], 0.9, "insult") for match in RUDE.finditer(text)]
        toxic = bool(spans) or "watch your back" in text
        category = "insult" if spans else "threat"
        score = 0.95 if toxic else 0.01
        return with_language(conclude(score, 0.5, {category: score}, spans), text)

    def rephrase(self, text):
        self.rephrased.append(text)
        self.may_answer.wait()
        versions = [_rewritten(text, rewrite) for rewrite in self.rewrites]
        suggestions = [Suggestion(new, [Edit(0, len(text), new)]) for new in versions if new != text]
        return Rephrasing(suggestions, None if suggestions else self.reason)


def _rewritten(text, rewrite):
    for old, new in rewrite.items():
        text = text.replace(old, new)
    return text
