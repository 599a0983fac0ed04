"""`unbarb doctor`."""

import platform
import sys
from importlib.metadata import version
from pathlib import Path

import click

from unbarb.cli import options
from unbarb.install.checkup import check_everything

COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command()
@options.port_option
@options.models_option
def doctor(port: int, models: Path | None) -> None:
    """Check the installation and the server, and name the fix for each problem."""
    click.echo(f"unbarb {version('unbarb')}, Python {platform.python_version()} ({sys.executable})\n")
    problems = 0
    for finding in check_everything(port, models):
        level = click.style(f"{finding.level:<8}", fg=COLOURS[finding.level], bold=True)
        click.echo(f"{level} {finding.subject:<16} {finding.detail}")
        problems += finding.level == "problem"
    click.echo(f"\nProblems to fix: {problems}." if problems else "\nNo problems found.")
    sys.exit(1 if problems else 0)
