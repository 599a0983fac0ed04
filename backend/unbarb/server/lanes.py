"""Bounded, fair sharing of worker threads between requests."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from unbarb.server.errors import ApiError

Result = TypeVar("Result")


class Lane:
    """Admits `places` requests at once, whose texts take turns on `workers` threads."""

    def __init__(self, name: str, workers: int, places: int) -> None:
        self._name = name
        self._places = threading.Semaphore(places)
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix=name)
        # Enough to keep every worker busy, and so few that a newcomer is never far back in the queue.
        self._queued_per_request = workers + 1

    def map(
        self, work: Callable[[str], Result], texts: Iterable[str], is_abandoned: Callable[[], bool]
    ) -> list[Result]:
        if not self._places.acquire(blocking=False):
            message = f"The server is busy with other {self._name} requests. Try again in a moment."
            raise ApiError(503, "overloaded", message, {"Retry-After": "1"})
        try:
            return self._take_turns(work, texts, is_abandoned)
        finally:
            self._places.release()

    def _take_turns(
        self, work: Callable[[str], Result], texts: Iterable[str], is_abandoned: Callable[[], bool]
    ) -> list[Result]:
        def take_turn(text: str) -> Result:
            try:
                if is_abandoned():
                    message = "The server is stopping. Try again once it is back."
                    raise ApiError(503, "stopping", message, {"Retry-After": "5"})
                return work(text)
            finally:
                turns.release()

        turns = threading.Semaphore(self._queued_per_request)
        futures = []
        for text in texts:
            turns.acquire()
            futures.append(self._pool.submit(take_turn, text))
        return [future.result() for future in futures]
