"""One whole scan: from an open file of comments to the output and the report."""

import io
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from unbarb.detect.results import Sensitivity
from unbarb.moderate.destinations import ENCODING, whole_file
from unbarb.moderate.outputs import Extras, Write, csv_writer, json_lines_writer
from unbarb.moderate.progress import Progress
from unbarb.moderate.reading import CommentFile
from unbarb.moderate.report import report_writer
from unbarb.moderate.scanning import Result, scan_rows

if TYPE_CHECKING:
    from unbarb import Detector, Rephraser


@dataclass(frozen=True)
class Job:
    name: str  # of the input, for the report's title
    output: Path | None = None  # None for standard output
    report: Path | None = None
    sensitivity: Sensitivity = "medium"
    only_toxic: bool = False
    extras: Extras = field(default_factory=Extras)

    @property
    def prints_rows(self) -> bool:
        # Whoever asks for a report at a terminal does not want every row to scroll past as well.
        return self.output is None and not (self.report and sys.stdout.isatty())


def run_job(
    job: Job, comments: CommentFile, detector: "Detector", rephraser: "Rephraser | None", progress: Progress
) -> None:
    with ExitStack() as stack:
        writers: list[Callable[[Result], None]] = [progress.add]
        if job.report:
            status = detector.status
            about = {
                "name": job.name,
                "model": status.model,
                "sensitivity": job.sensitivity,
                "threshold": status.thresholds[job.sensitivity],
            }
            if status.fallback_reason:
                progress.notes.append(f"The less accurate fallback was used: {status.fallback_reason}")
            file = stack.enter_context(whole_file(job.report))
            writers.append(stack.enter_context(report_writer(file, about, progress.notes)))
        write_row = _open_output(job, comments.names, stack)

        results = stack.enter_context(closing(scan_rows(comments.rows, detector, job.sensitivity, rephraser)))
        for result in results:
            for write in writers:
                write(result)
            if write_row and (result.toxic or not job.only_toxic):
                write_row(result)


def _open_output(job: Job, names: list[str], stack: ExitStack) -> Write | None:
    if job.output:
        file = stack.enter_context(whole_file(job.output))
        if job.output.suffix.lower() == ".csv":
            return stack.enter_context(csv_writer(file, job.extras, names, str(job.output.parent)))
        return stack.enter_context(json_lines_writer(file, job.extras))
    if not job.prints_rows:
        return None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(**ENCODING)
    return stack.enter_context(json_lines_writer(sys.stdout, job.extras))
