"""Writes each row again with its result, as JSON Lines or CSV."""

import csv
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TextIO

from unbarb.detect.results import CATEGORIES, Analysis
from unbarb.moderate.comment import Fields, ScanError, unused_name
from unbarb.moderate.exact_json import dumps, loads
from unbarb.moderate.reading.limits import MOST_COLUMNS
from unbarb.moderate.scanning import Result

Write = Callable[[Result], None]

_FACTS = ("text", "id", "parent", "author", "date", "url", "file")
# What a spreadsheet would run; a negative number is none. The report's script uses this pattern too.
FORMULA = re.compile(r"^(?!-\d+([.,]\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])")


@dataclass(frozen=True)
class Extras:
    """What was asked for beside the analysis."""

    masked: bool = False
    rephrasing: bool = False
    decisions: bool = False


def mask(text: str, analysis: Analysis) -> str:
    """Stars out the abuse, quoted or not, and keeps the length, so that the offsets fit the copy too."""
    characters = list(text)
    for span in analysis.spans + analysis.quoted:
        characters[span.start : span.end] = re.sub(r"\S", "*", text[span.start : span.end])
    return "".join(characters)


@contextmanager
def json_lines_writer(file: TextIO, extras: Extras) -> Iterator[Write]:
    def write(result: Result) -> None:
        fields = _beside(result.comment.fields, {"unbarb": _json_result(result, extras)})
        line = dumps(fields)
        # JSON allows these three raw, but some readers end a line at them.
        line = line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
        file.write(line + "\n")

    yield write
    file.flush()


@contextmanager
def csv_writer(file: TextIO, extras: Extras, known_names: list[str], spool_in: str) -> Iterator[Write]:
    """The last row may bring a new field, so rows wait on disk until the header is known."""
    ours = _csv_columns(extras)
    names = dict.fromkeys(_beside(dict.fromkeys(known_names), ours))
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", dir=spool_in) as spool:

        def write(result: Result) -> None:
            fields = _beside(result.comment.fields, ours | _csv_result(result, extras))
            names.update(dict.fromkeys(fields))
            if len(names) > MOST_COLUMNS + len(ours):
                raise ScanError(
                    f"The rows have over {MOST_COLUMNS:,} field names, CSV's limit. Write .jsonl."
                )
            spool.write(dumps(fields) + "\n")

        yield write
        header = [*(name for name in names if name not in ours), *ours]
        file.write("\ufeff")  # Without it, Excel misreads everything that is not ASCII.
        writer = csv.writer(file)
        writer.writerow(map(_cell, header))
        spool.seek(0)
        for fields in map(loads, spool):
            writer.writerow(_cell(fields.get(name)) for name in header)


def _beside(theirs: Fields, ours: Fields) -> Fields:
    """Both sets of fields. The results of an earlier scan make way, and are kept."""
    if ours.keys().isdisjoint(theirs):
        return theirs | ours
    taken = theirs | ours
    return {
        unused_name(name, taken) if name in ours else name: value for name, value in theirs.items()
    } | ours


def _json_result(result: Result, extras: Extras) -> Fields:
    analysis, rephrasing = result.analysis, result.rephrasing
    if analysis is None:
        return {"error": result.comment.problem, "line": result.comment.line} | (
            {"file": result.comment.file} if result.comment.file else {}
        )
    fields = vars(analysis) | {
        "spans": [vars(span) for span in analysis.spans],
        "quoted": [vars(span) for span in analysis.quoted],
    }
    fields |= _facts(result, extras)
    if extras.masked:
        fields["masked"] = mask(result.comment.text, analysis)
    if extras.rephrasing:
        fields["rephrasing"] = rephrasing and {
            "suggestions": [
                {"text": suggestion.text, "edits": [edit._asdict() for edit in suggestion.edits]}
                for suggestion in rephrasing.suggestions
            ],
            "reason": rephrasing.reason,
            "notice": rephrasing.notice,
        }
    return fields


def _facts(result: Result, extras: Extras) -> Fields:
    """The comment as it was understood, under the same names for every format."""
    facts = {name: getattr(result.comment, name) for name in _FACTS} | {"file": result.comment.file or None}
    if extras.decisions:
        facts["decision"] = result.decision and result.decision.choice
    return facts


def _csv_columns(extras: Extras) -> Fields:
    names = ["score", "toxic", *CATEGORIES, "english", "words", "spans", "category", "severity", "quoted"]
    names += [*_FACTS, *["decision"] * extras.decisions]
    names += ["masked"] * extras.masked + ["rephrased"] * extras.rephrasing + ["error"]
    names += ["notice"] * extras.rephrasing + ["language", "checked"]
    return dict.fromkeys(f"unbarb_{name}" for name in names)


def _csv_result(result: Result, extras: Extras) -> Fields:
    analysis, rephrasing = result.analysis, result.rephrasing
    if analysis is None:
        return {"unbarb_error": f"{result.comment.place}: {result.comment.problem}"}
    fields: Fields = {
        "score": analysis.score,
        "toxic": analysis.toxic,
        **analysis.categories,
        "english": analysis.english,
        "language": analysis.language,
        "checked": analysis.checked,
        "words": " | ".join(span.text for span in analysis.spans),
        "spans": [[span.start, span.end] for span in analysis.spans],
        "category": analysis.category,
        "severity": analysis.severity,
        "quoted": " | ".join(span.text for span in analysis.quoted),
    }
    fields |= _facts(result, extras)
    if extras.masked:
        fields["masked"] = mask(result.comment.text, analysis)
    if rephrasing and rephrasing.suggestions:
        fields["rephrased"] = rephrasing.suggestions[0].text
    if result.notice:
        fields["notice"] = result.notice
    return {f"unbarb_{name}": value for name, value in fields.items()}


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else dumps(value)
    # A spreadsheet would run it. After an apostrophe, it is text.
    return f"'{value}" if FORMULA.match(value) else value
