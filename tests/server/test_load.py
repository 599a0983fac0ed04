"""Fairness is shown by holding work still and seeing what gets past it, so nothing here is timed."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tests.server.fakes import FakeDetector, FakeRephraser, fake_app
from unbarb.server.errors import ApiError
from unbarb.server.lanes import Lane
from unbarb.server.service import BULK_PLACES, PAGE_PLACES, PLACES, REPHRASE_PLACES

PATIENCE = 60


class Stalling(FakeDetector, FakeRephraser):
    """Holds every text that starts with "stall" until released."""

    def __init__(self):
        self.released = threading.Event()

    def analyze(self, text, sensitivity):
        assert not text.startswith("stall") or self.released.wait(PATIENCE)
        return super().analyze(text, sensitivity)

    def rephrase(self, text):
        assert self.released.wait(PATIENCE)
        return super().rephrase(text)


@pytest.mark.parametrize(
    ("route", "body", "places", "other_texts"),
    [
        ("analyze", {"texts": ["stall" * 20_000]}, BULK_PLACES, ["idiot"]),
        ("analyze", {"texts": ["stall" * 100] * 256}, BULK_PLACES, ["idiot"]),
        ("rephrase", {"text": "idiot"}, REPHRASE_PLACES, ["idiot"]),
        ("analyze", {"texts": ["stall"]}, PAGE_PLACES, ["idiot" * 20_000]),
    ],
    ids=["long texts", "many texts", "rephrases", "pages"],
)
def test_a_full_lane_says_503_and_holds_up_no_other(route, body, places, other_texts):
    models = Stalling()
    app = fake_app(models, models)

    def post():
        return app.test_client().post(f"/v1/{route}", json=body)

    with ThreadPoolExecutor(PLACES) as clients:
        replies = as_completed([clients.submit(post) for _ in range(places + 1)], PATIENCE)
        refused = next(replies).result()
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert refused.json["error"]["code"] == "overloaded"

        other = app.test_client().post("/v1/analyze", json={"texts": other_texts})
        assert other.json["results"][0]["toxic"]

        models.released.set()
        assert [reply.result().status_code for reply in replies] == [200] * places
    assert post().status_code == 200


def test_a_newcomer_takes_turns_with_a_long_request():
    lane = Lane("page", workers=1, places=2)
    done, started, arrived = [], threading.Event(), threading.Event()

    def work(text):
        started.set()
        assert arrived.wait(PATIENCE)
        done.append(text)

    def newcomer():
        yield "new"
        arrived.set()

    with ThreadPoolExecutor() as clients:
        clients.submit(lane.map, work, ["old"] * 100, lambda: False)
        assert started.wait(PATIENCE)
        lane.map(work, newcomer(), lambda: False)
    assert len(done) == 101
    assert done.index("new") <= 2


def test_abandoned_work_is_dropped():
    done = []
    with pytest.raises(ApiError) as raised:
        Lane("page", workers=1, places=1).map(done.append, ["text"] * 100, lambda: len(done) == 3)
    assert (raised.value.status, len(done)) == (503, 3)
