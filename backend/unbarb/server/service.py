"""The models behind the routes, and which lane each request runs in."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version

from flask import current_app, request

from unbarb import Analysis, Detector, Rephraser, Rephrasing
from unbarb.detect.detector import usable_cores
from unbarb.detect.results import Sensitivity
from unbarb.server.lanes import Lane

# A request with more than this is bulk work. Its lane has its own threads, so a page never queues behind it.
PAGE_TEXT_CHARACTERS = 10_000
PAGE_REQUEST_CHARACTERS = 100_000

PAGE_PLACES = 32
BULK_PLACES = 8
REPHRASE_PLACES = 16
PLACES = PAGE_PLACES + BULK_PLACES + REPHRASE_PLACES

STOP_GRACE_SECONDS = 2


class Service:
    def __init__(self, detector: Detector, rephraser: Rephraser, sensitivity: Sensitivity = "medium") -> None:
        self.detector = detector
        self.rephraser = rephraser
        self.sensitivity = sensitivity
        # Read once: after an upgrade, the files on disk are newer than the code that is running.
        self.version = version("unbarb")
        cores = usable_cores()
        self._page_lane = Lane("page", cores, PAGE_PLACES)
        self._bulk_lane = Lane("bulk", cores, BULK_PLACES)
        # Two, so that one long draft does not hold up a short one.
        self._rephrase_lane = Lane("rephrase", 2, REPHRASE_PLACES)
        self._give_up_at = math.inf

    def analyze(self, texts: Sequence[str], sensitivity: Sensitivity | None = None) -> list[Analysis]:
        lengths = [len(text) for text in texts]
        is_bulk = sum(lengths) > PAGE_REQUEST_CHARACTERS or max(lengths, default=0) > PAGE_TEXT_CHARACTERS
        lane = self._bulk_lane if is_bulk else self._page_lane
        analyze = partial(self.detector.analyze, sensitivity=sensitivity or self.sensitivity)
        return lane.map(analyze, texts, self._abandonment_check())

    def rephrase(self, text: str) -> Rephrasing:
        return self._rephrase_lane.map(self.rephraser.rephrase, [text], self._abandonment_check())[0]

    def stop(self) -> None:
        """Requests under way get a moment to finish; the longer ones are then told to try again."""
        self._give_up_at = time.monotonic() + STOP_GRACE_SECONDS

    def _abandonment_check(self) -> Callable[[], bool]:
        has_hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
        return lambda: has_hung_up() or time.monotonic() > self._give_up_at


def current_service() -> Service:
    return current_app.extensions["unbarb"]
