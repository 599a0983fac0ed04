"""Runs rows through the detector, in order, in constant memory, with every core busy."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from unbarb.detect.detector import usable_cores
from unbarb.detect.results import Analysis, Sensitivity
from unbarb.moderate.comment import Comment
from unbarb.moderate.decisions import Decision
from unbarb.rephrase.results import Rephrasing

if TYPE_CHECKING:
    from unbarb import Detector, Rephraser

LONGEST_REPHRASED = 10_000
_ROWS_PER_CORE = 128
_CHARACTERS_PER_CORE = 100_000
# While one batch drains, the next keeps the other cores busy, and the last is being written.
_BATCHES_IN_FLIGHT = 2


@dataclass(frozen=True)
class Result:
    comment: Comment
    analysis: Analysis | None  # None if the row has a problem
    rephrasing: Rephrasing | None = None
    decision: Decision | None = None  # from an earlier review

    @property
    def toxic(self) -> bool:
        return self.analysis is not None and self.analysis.toxic

    @property
    def notice(self) -> str | None:
        return self.rephrasing.notice if self.rephrasing else None


@dataclass
class Totals:
    scanned: int = 0
    toxic: int = 0
    quoting: int = 0
    not_english: int = 0
    unchecked: int = 0
    empty: int = 0
    unreadable: int = 0
    decided: int = 0

    def add(self, result: Result) -> None:
        if result.analysis is None:
            self.unreadable += 1
        else:
            self.scanned += 1
            self.toxic += result.analysis.toxic
            self.quoting += bool(result.analysis.quoted)
            self.decided += result.decision is not None
            self.empty += not result.comment.text.strip()
            self.not_english += not result.analysis.english
            self.unchecked += not result.analysis.checked


def scan_rows(
    rows: Iterable[Comment],
    detector: "Detector",
    sensitivity: Sensitivity,
    rephraser: "Rephraser | None" = None,
) -> Generator[Result, None, None]:
    """A Result for every row. With a `rephraser`, the toxic ones are rephrased."""
    cores = usable_cores()
    pool = ThreadPoolExecutor(max(cores, _BATCHES_IN_FLIGHT + 1), thread_name_prefix="unbarb-scan")
    pending: deque[tuple[list[Comment], Future[list[Analysis]]]] = deque()

    def finish_oldest() -> Iterator[Result]:
        batch, future = pending.popleft()
        analyses = iter(future.result())
        results = [Result(row, None if row.problem else next(analyses)) for row in batch]
        return pool.map(_rephrased, results, [rephraser] * len(results)) if rephraser else iter(results)

    try:
        for batch in _batches(rows, cores):
            texts = [row.text for row in batch if not row.problem]
            pending.append((batch, pool.submit(detector.analyze_many, texts, sensitivity=sensitivity)))
            if len(pending) > _BATCHES_IN_FLIGHT:
                yield from finish_oldest()
        while pending:
            yield from finish_oldest()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _rephrased(result: Result, rephraser: "Rephraser") -> Result:
    if not result.toxic or len(result.comment.text) > LONGEST_REPHRASED:
        return result
    return replace(result, rephrasing=rephraser.rephrase(result.comment.text))


def _batches(rows: Iterable[Comment], cores: int) -> Iterator[list[Comment]]:
    batch: list[Comment] = []
    characters = 0
    for row in rows:
        batch.append(row)
        characters += len(row.text)
        if len(batch) >= cores * _ROWS_PER_CORE or characters >= cores * _CHARACTERS_PER_CORE:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
