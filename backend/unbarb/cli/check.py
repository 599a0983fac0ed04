"""`unbarb check`."""

import json
from pathlib import Path
from typing import Any

import click

from unbarb import Analysis, Detector
from unbarb.cli import options
from unbarb.cli.comments import comment_argument, printable, why_unchecked
from unbarb.cli.word_lists import word_list_options
from unbarb.detect.results import Sensitivity
from unbarb.server.wire import analysis_json


@click.command()
@comment_argument
@options.json_option
@options.sensitivity_option
@options.engine_option
@options.device_option
@options.models_option
@word_list_options
def check(
    text: str,
    as_json: bool,
    sensitivity: Sensitivity,
    engine: str,
    device: str,
    models: Path | None,
    lists: dict[str, Any],
) -> None:
    """Say whether TEXT is toxic, and which words make it so.

    With - as TEXT, the comment is read from standard input.
    """
    detector = Detector(engine=engine, device=device, models=models, **lists)
    analysis = detector.analyze(text, sensitivity=sensitivity)
    if as_json:
        click.echo(json.dumps(analysis_json(analysis, text)))
        return
    click.echo(_verdict(analysis))
    if analysis.spans:
        click.echo(_marked(text, analysis))
    for span in analysis.spans:
        category = (span.category or "toxic").replace("_", " ")
        click.echo(f'  {span.start}-{span.end}  "{printable(span.text)}"  {category}  {span.score:.2f}')
    if analysis.toxic and not analysis.spans:
        click.echo("No particular words stand out: it is the comment as a whole.")
    if analysis.quoted:
        quoted = ", ".join(f'"{printable(span.text)}"' for span in analysis.quoted)
        click.echo(f"It quotes abuse, which is not held against its writer: {quoted}")
    if not analysis.checked:
        click.echo(why_unchecked(detector.status.languages))


def _verdict(analysis: Analysis) -> str:
    language = [] if analysis.english else [f"language {analysis.language}"]
    if not (analysis.toxic or analysis.checked):
        return f"Not checked ({language[0]})" if language else "Not checked"
    facts = ", ".join([f"score {analysis.score:.2f}", *language])
    return f"{'Toxic' if analysis.toxic else 'Not toxic'} ({facts})"


def _marked(text: str, analysis: Analysis) -> str:
    pieces, position = [], 0
    for span in analysis.spans:
        pieces.append(printable(text[position : span.start]))
        pieces.append(click.style(f"[{printable(span.text)}]", fg="red", bold=True))
        position = span.end
    return "".join(pieces) + printable(text[position:].rstrip())
