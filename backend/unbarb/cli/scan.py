"""`unbarb scan`: check every comment in a file."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import click

from unbarb.cli.options import device_option, engine_option, models_option, sensitivity_option
from unbarb.detect.results import Sensitivity
from unbarb.errors import UnbarbError

EXIT_TOXIC, EXIT_FAILED, EXIT_UNREADABLE_ROWS = 1, 2, 3
_DESTINATION = click.Path(dir_okay=False, readable=False, writable=True, allow_dash=True, path_type=Path)


class ScanFailed(click.ClickException):
    exit_code = EXIT_FAILED  # A script must be able to tell a failure from a toxic comment.


def _check_output(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path is None or str(path) == "-":
        return None
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".csv"):
        raise click.BadParameter("Its extension sets the format, so end the name with .jsonl or .csv.")
    return path


def _check_report(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if str(path) == "-":
        raise click.BadParameter("Name a file, such as report.html.")
    return path


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--column", metavar="NAME", help="The column that holds the text, if its name does not say.")
@click.option("--encoding", metavar="NAME", help="The file's encoding, such as cp1251, if it is misjudged.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["csv", "tsv", "json", "jsonl", "text"]),
    help="The file's format, if it is misjudged.",
)
@click.option("--output", "-o", type=_DESTINATION, callback=_check_output, help="A .jsonl or .csv to write.")
@click.option(
    "--report", type=_DESTINATION, callback=_check_report, help="An HTML page to write, for review."
)
@click.option("--only-toxic", is_flag=True, help="Leave the other rows out of the output.")
@click.option("--mask", is_flag=True, help="Add a copy of the text with the toxic words starred out.")
@click.option("--rephrase", is_flag=True, help="Add civil rephrases of the toxic comments. Much slower.")
@click.option("--fail-on-toxic", is_flag=True, help="Exit with status 1 if any comment is toxic.")
@sensitivity_option
@engine_option
@device_option
@models_option
def scan(
    file: BinaryIO | None,
    column: str | None,
    encoding: str | None,
    file_format: str | None,
    output: Path | None,
    report: Path | None,
    only_toxic: bool,
    mask: bool,
    rephrase: bool,
    fail_on_toxic: bool,
    sensitivity: Sensitivity,
    engine: str,
    device: str,
    models: Path | None,
) -> None:
    """Check every comment in a file, and write a report to review.

    FILE is CSV, TSV, JSON, JSON Lines or plain text, gzipped or not; - is standard input. Each row is
    written again with its result, as JSON Lines on standard output unless there is an --output.

    The exit status is 2 if the scan failed, and 3 if it finished but could not read every row.
    """
    from unbarb import Detector, Rephraser
    from unbarb.moderate.destinations import check_destinations
    from unbarb.moderate.job import Job, run_job
    from unbarb.moderate.outputs import Extras
    from unbarb.moderate.progress import Progress
    from unbarb.moderate.reading import read_comments

    if file is None and sys.stdin.isatty():
        raise click.UsageError("Name a file of comments, or pipe one in.")
    file = file or sys.stdin.buffer
    name = Path(str(getattr(file, "name", "<stdin>"))).name.replace("<stdin>", "standard input")
    job = Job(name, output, report, sensitivity, only_toxic, Extras(masked=mask, rephrasing=rephrase))
    show_bar = sys.stderr.isatty() and not (job.prints_rows and sys.stdout.isatty())

    with _explained_failures(), _tidy_on_termination(), closing(Progress(file, show_bar)) as progress:
        check_destinations(file, output, report)
        comments = read_comments(
            file, name, progress.note, column=column, encoding=encoding, file_format=file_format
        )
        detector = Detector(engine=engine, device=device, models=models)
        rephraser = Rephraser(detector=detector, device=device, models=models) if rephrase else None
        run_job(job, comments, detector, rephraser, progress)

    click.echo(progress.summary(comments.column), err=True)
    if report:
        click.echo(f"Open the report: {report.resolve().as_uri()}", err=True)
    if fail_on_toxic and progress.totals.toxic:
        sys.exit(EXIT_TOXIC)
    if progress.totals.unreadable:
        sys.exit(EXIT_UNREADABLE_ROWS)


@contextmanager
def _explained_failures() -> Iterator[None]:
    try:
        yield
    except UnbarbError as error:
        raise ScanFailed(str(error)) from error
    except BrokenPipeError:
        raise  # As after `| head`. Click ends quietly.
    except OSError as error:
        raise ScanFailed(f"The scan stopped: {error}. Check the disk and its free space.") from error
    except KeyboardInterrupt:
        click.echo("Interrupted. No file was written.", err=True)
        sys.exit(128 + signal.SIGINT)


@contextmanager
def _tidy_on_termination() -> Iterator[None]:
    """Unwinds on `kill` or a closed terminal too, so that partial files are removed."""

    def stop(number: int, frame: Any) -> None:
        sys.exit(128 + number)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup the signal is ignored, and must stay so.
    handled = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
