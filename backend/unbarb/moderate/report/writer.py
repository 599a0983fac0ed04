"""Writes the HTML report as the scan goes: the page first, comments in blocks, totals and script last."""

import base64
import hashlib
import html
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from importlib.resources import files
from string import Template
from typing import Any, TextIO

from unbarb.detect.results import Analysis
from unbarb.moderate.decisions import key_of
from unbarb.moderate.scanning import Result, Totals
from unbarb.moderate.writing.outputs import Write

# Past this many characters of them, comments that are not flagged are counted but not listed.
ROOM_FOR_UNFLAGGED = 50_000_000
_LISTED_PROBLEMS = 1000
_BLOCK_ROWS = 1000
_BINS = 20
_SCRIPTS = (
    *("data", "elements", "decisions", "decisions-file", "overview", "marked-text", "card"),
    *("filter", "controls", "bulk", "queue", "place", "main"),
)


@contextmanager
def report_writer(file: TextIO, name: str, about: Callable[[], dict[str, Any]]) -> Iterator[Write]:
    """`about` is called at the end, for the facts of the scan as a whole."""
    style = _asset("report.css")
    script = "\n".join(_asset(f"{part}.js") for part in _SCRIPTS)
    file.write(
        Template(_asset("report.html")).substitute(
            name=html.escape(name), style=style, style_hash=_hash(style), script_hash=_hash(script)
        )
    )
    report = _Report(file)
    yield report.add
    report.flush()
    scanned_at = datetime.now().astimezone().isoformat(timespec="seconds")
    file.write(_data_block("summary", report.summary() | about() | {"name": name, "scannedAt": scanned_at}))
    file.write(f"<script>{script}</script>\n</body>\n</html>\n")


class _Report:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._block: list[dict[str, Any]] = []
        self._room = ROOM_FOR_UNFLAGGED
        self._totals = Totals()
        self._histogram = [[0, 0] for _ in range(_BINS)]  # not flagged, flagged
        self._categories: Counter[str] = Counter()
        self._problems: list[str] = []

    def add(self, result: Result) -> None:
        self._totals.add(result)
        analysis = result.analysis
        if analysis is None:
            if len(self._problems) < _LISTED_PROBLEMS:
                self._problems.append(f"{result.comment.place}: {result.comment.problem}")
            return
        self._histogram[min(int(analysis.score * _BINS), _BINS - 1)][analysis.toxic] += 1
        if analysis.category:
            self._categories[analysis.category] += 1
        always_listed = analysis.toxic or analysis.quoted or result.decision
        if always_listed or self._room > 0:
            comment = _card(result, analysis)
            self._room -= 0 if always_listed else len(repr(comment))
            self._block.append(comment)
        if len(self._block) >= _BLOCK_ROWS:
            self.flush()

    def flush(self) -> None:
        self._file.write(_data_block("comments", self._block))
        self._block = []

    def summary(self) -> dict[str, Any]:
        return {
            "totals": asdict(self._totals),
            "histogram": self._histogram,
            "categories": self._categories,
            "problems": self._problems,
        }


def _card(result: Result, analysis: Analysis) -> dict[str, Any]:
    comment = result.comment
    suggestions = result.rephrasing.suggestions if result.rephrasing else []
    optional = {
        name: getattr(comment, name) for name in ("id", "parent", "author", "date", "url", "scope", "file")
    }
    optional |= {
        "parentRow": comment.nested_in and comment.nested_in.row,
        "formerRow": comment.former_row,
        "earlier": result.decision and [result.decision.choice, result.decision.time],
        "toxic": analysis.toxic,
        "language": None if analysis.english else analysis.language,
        "unchecked": not analysis.checked,
        "category": analysis.category,
        "spans": [(span.start, span.end, span.category) for span in analysis.spans],
        "quoted": [(span.start, span.end, span.category) for span in analysis.quoted],
        "rephrased": suggestions[0].text if suggestions else None,
        "notice": result.notice,
    }
    return {
        "key": key_of(comment),
        "row": comment.row,
        "line": comment.line,
        "score": analysis.score,
        "severity": analysis.severity,
        "text": comment.text,
    } | {name: value for name, value in optional.items() if value}


def _data_block(kind: str, data: Any) -> str:
    # With no "<" in it, nothing that a commenter wrote can end the element.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="{kind}">{text}</script>\n'


def _asset(name: str) -> str:
    return (files("unbarb.moderate.report") / "page" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
