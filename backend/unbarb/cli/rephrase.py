"""`unbarb rephrase`."""

import json
from pathlib import Path

import click

from unbarb import Detector, Rephraser
from unbarb.cli import options
from unbarb.cli.comments import comment_argument, printable, why_unchecked
from unbarb.server.wire import rephrasing_json

# Any other reason comes with a notice that explains it.
EXPLANATIONS = {
    "not_toxic": "This already reads as civil, so there is nothing to rephrase.",
    "no_civil_version": "No civil version was found. Try saying what you disagree with, and why.",
}


@click.command()
@comment_argument
@options.json_option
@options.engine_option
@options.device_option
@options.models_option
@options.rewriter_option
@options.rewriter_model_option
def rephrase(
    text: str, as_json: bool, engine: str, device: str, models: Path | None, **rewriter: str | None
) -> None:
    """Print civil ways to say TEXT, best first.

    With - as TEXT, the comment is read from standard input.
    """
    detector = Detector(engine=engine, device=device, models=models)
    rephrasing = Rephraser(detector=detector, device=device, models=models, **rewriter).rephrase(text)
    if rephrasing.notice and not as_json:
        click.echo(rephrasing.notice, err=True)
    if as_json:
        click.echo(json.dumps(rephrasing_json(rephrasing, text)))
    elif rephrasing.reason == "not_toxic" and not detector.analyze(text).checked:
        click.echo(f"This was not checked. {why_unchecked(detector.status.languages)}", err=True)
    elif explanation := EXPLANATIONS.get(rephrasing.reason or ""):
        click.echo(explanation, err=True)
    elif rephrasing.suggestions:
        click.echo("\n\n".join(printable(each.text.rstrip()) for each in rephrasing.suggestions))
