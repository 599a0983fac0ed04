"""One whole scan: from the files of comments to the output and the report."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from unbarb.detect.results import Sensitivity
from unbarb.moderate.decisions import EarlierDecisions
from unbarb.moderate.progress import Progress, closing_notes
from unbarb.moderate.reading.context import Choices, Context
from unbarb.moderate.reading.inputs import Inputs
from unbarb.moderate.report.writer import report_writer
from unbarb.moderate.scanning import Result, Totals, scan_rows
from unbarb.moderate.writing.destinations import ENCODING, check_destinations, whole_files
from unbarb.moderate.writing.outputs import Extras, Write, csv_writer, json_lines_writer

if TYPE_CHECKING:
    from unbarb import Detector, Rephraser

_NOTES_IN_REPORT = 20


@dataclass(frozen=True)
class Job:
    paths: Sequence[Path]
    choices: Choices = field(default_factory=Choices)
    output: Path | None = None  # None for standard output
    report: Path | None = None
    decisions: Sequence[Path] = ()
    sensitivity: Sensitivity = "medium"
    only_toxic: bool = False
    extras: Extras = field(default_factory=Extras)

    @property
    def prints_rows(self) -> bool:
        # Whoever asks for a report at a terminal does not want every row to scroll past as well.
        return self.output is None and not (self.report and sys.stdout.isatty())


def run_job(job: Job, load_models: Callable[[], tuple["Detector", "Rephraser | None"]]) -> Totals:
    inputs = Inputs(job.paths)
    check_destinations([*job.paths, *inputs.files, *job.decisions], job.output, job.report)
    earlier = EarlierDecisions(job.decisions)
    show_bar = sys.stderr.isatty() and not (job.prints_rows and sys.stdout.isatty())
    with whole_files() as open_file, closing(Progress(inputs, show_bar)) as progress, ExitStack() as stack:
        context = Context(job.choices, progress.note)
        comments = inputs.comments(context)
        first = next(comments)  # A file that cannot be read is refused before the models load.
        detector, rephraser = load_models()

        writers: list[Write] = [progress.add]
        if job.report:
            report = report_writer(
                open_file(job.report), inputs.name, lambda: _about(job, detector, context, progress)
            )
            writers.append(stack.enter_context(report))
        write_row = _open_output(job, context.header or list(first.fields), open_file, stack)
        results = scan_rows(chain([first], comments), detector, job.sensitivity, rephraser)
        for result in _with_decisions(stack.enter_context(closing(results)), earlier):
            for write in writers:
                write(result)
            if write_row and (result.toxic or not job.only_toxic):
                write_row(result)
        for note in closing_notes(context):
            progress.note(note)

    print(progress.summary(context.taken["text"]), file=sys.stderr)
    if job.report:
        print(f"Open the report: {job.report.resolve().as_uri()}", file=sys.stderr)
    return progress.totals


def _with_decisions(results: Iterator[Result], earlier: EarlierDecisions) -> Iterator[Result]:
    for result in results:
        decision = earlier.of(result.comment) if result.analysis else None
        yield replace(result, decision=decision) if decision else result


def _about(job: Job, detector: "Detector", context: Context, progress: Progress) -> dict[str, Any]:
    status = detector.status
    return {
        "model": status.model,
        "languages": list(status.languages),
        "fallback": status.fallback_reason,
        "sensitivity": job.sensitivity,
        "threshold": status.thresholds[job.sensitivity],
        "identity": context.former_rows.identity,
        "absent": context.absent,
        "notes": list(progress.notes)[-_NOTES_IN_REPORT:],
    }


def _open_output(
    job: Job, names: list[str], open_file: Callable[[Path], TextIO], stack: ExitStack
) -> Write | None:
    if job.output:
        file = open_file(job.output)
        if job.output.suffix.lower() == ".csv":
            return stack.enter_context(csv_writer(file, job.extras, names, str(job.output.parent)))
        return stack.enter_context(json_lines_writer(file, job.extras))
    if not job.prints_rows:
        return None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(**ENCODING)
    return stack.enter_context(json_lines_writer(sys.stdout, job.extras))
