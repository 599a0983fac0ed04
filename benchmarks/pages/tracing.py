"""The extension's work on a page's main thread, from Chromium's own trace."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Page

# Promise callbacks and module loads carry no address, so they all count as the extension's.
_UNATTRIBUTED = ("RunMicrotasks", "v8.evaluateModule")


@contextmanager
def extension_tasks(page: Page, unattributed: bool = True) -> Iterator[list[float]]:
    """A list that, on leaving, holds the milliseconds of each time that the content script ran."""
    session = page.context.new_cdp_session(page)
    events: list[dict[str, Any]] = []
    finished: list[object] = []
    session.on("Tracing.dataCollected", lambda chunk: events.extend(chunk["value"]))
    session.on("Tracing.tracingComplete", lambda event: finished.append(event))
    session.send(
        "Tracing.start", {"traceConfig": {"includedCategories": ["devtools.timeline", "v8.execute"]}}
    )
    durations: list[float] = []
    yield durations
    session.send("Tracing.end")
    while not finished:
        page.wait_for_timeout(50)
    session.detach()
    calls = [event for event in events if "/content/" in event.get("args", {}).get("data", {}).get("url", "")]
    threads = {(event["pid"], event["tid"]) for event in calls}
    if unattributed:
        calls += [e for e in events if e["name"] in _UNATTRIBUTED and (e["pid"], e["tid"]) in threads]
    durations += [event["dur"] / 1000 for event in calls if "dur" in event]
