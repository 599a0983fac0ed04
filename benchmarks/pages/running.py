"""What the page measurements share: the server that they use, and how they end."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from tabulate import tabulate

from benchmarks.figures import Figure
from tests.serving import serving

port_option = click.option(
    "--port",
    type=int,
    help="Use the unbarb server on this port, instead of starting one with the shipped model.",
)


@contextmanager
def server_port(port: int | None) -> Iterator[int]:
    if port is not None:
        yield port
        return
    with serving("--engine", "onnx") as server:
        yield server.port


def report(figures: list[Figure]) -> None:
    """Prints the figures, and exits with 1 if one misses its bound."""
    rows = [figure.row() for figure in figures]
    click.echo("\n" + tabulate(rows, ["", "measured", "must", ""], "github", disable_numparse=True))
    sys.exit(any(figure.missed for figure in figures))
