"""What the server takes from the computer: memory at work and over time, and CPU when idle."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle, islice

from benchmarks.figures import Figure
from benchmarks.server import Server, serving
from benchmarks.setting import Setting, batches
from unbarb.server.limits import TEXT_CHARACTERS

# The language identifier and the look-alike tables load only when a comment needs them.
_UNUSUAL_COMMENTS = ["Bunu daha önce hiç bilmiyordum.", "You are an іdіоt."]
_GERMAN = "Das Wetter ist heute wirklich schön, nicht wahr?"
_IDLE_SECONDS = 4
_CLIENTS = 16
_STAGES = 4


def memory(setting: Setting) -> Iterator[Figure]:
    with serving(setting) as server:

        def detect() -> None:
            for batch in batches(setting.posts[: setting.size(500)], 100):
                server.analyze(batch)
            server.analyze([*_UNUSUAL_COMMENTS, " ".join(setting.posts)[: setting.size(TEXT_CHARACTERS)]])

        def rephrase() -> None:
            for text in [*setting.rude_sentences[: setting.size(20)], *setting.posts[: setting.size(5)]]:
                server.rephrase(text)

        server.analyze(["You are an idiot."])
        yield Figure("memory after the first answer", server.megabytes(), "MB")
        yield Figure("peak memory, English detector only", _peak_megabytes(server, detect), "MB", at_most=300)
        peak = _peak_megabytes(server, lambda: server.analyze([_GERMAN]))
        yield Figure("peak memory, with other languages", peak, "MB")
        yield Figure(
            "peak memory, with the rephraser too", _peak_megabytes(server, rephrase), "MB", at_most=700
        )
        time.sleep(0.5)
        before = server.cpu_seconds()
        time.sleep(_IDLE_SECONDS)
        busy = (server.cpu_seconds() - before) / _IDLE_SECONDS
        # The system counts CPU time in ticks of 10 ms, so one stray tick reads as 0.25%.
        yield Figure("idle CPU after that work", 100 * busy, "% of a core", at_most=0.5)


def load(setting: Setting) -> Iterator[Figure]:
    count = setting.size(20_000)
    texts = [f"{text} {serial}" for serial, text in enumerate(islice(cycle(setting.posts), count))]
    statuses: Counter[int] = Counter()
    megabytes = []
    with serving(setting) as server, ThreadPoolExecutor(_CLIENTS) as clients:
        started = time.perf_counter()
        for stage in batches(texts, count // _STAGES):
            statuses.update(clients.map(lambda text: server.post("/v1/analyze", {"texts": [text]})[0], stage))
            megabytes.append(server.megabytes())
        elapsed = time.perf_counter() - started
    yield Figure(f"{count:,} one-comment requests from {_CLIENTS} clients", count / elapsed, "requests/s")
    yield Figure("answers other than 200", count - statuses[200], at_most=0)
    for stage_number, reading in enumerate(megabytes, 1):
        yield Figure(f"memory after {stage_number * count // _STAGES:,}", reading, "MB")
    # The first stage fills the cache.
    yield Figure("growth after the first quarter", max(megabytes) - megabytes[0], "MB", at_most=10)


def _peak_megabytes(server: Server, work: Callable[[], object]) -> float:
    with ThreadPoolExecutor(1) as worker:
        working = worker.submit(work)
        peak = server.megabytes()
        while not wait([working], timeout=0.02).done:
            peak = max(peak, server.megabytes())
        working.result()
    return max(peak, server.megabytes())
