"""The options that `unbarb-train`'s commands share."""

from pathlib import Path

import click

FOLDER = click.Path(file_okay=False, path_type=Path)
BENCHMARKS = click.Choice(["semeval", "raters-1", "raters-2", "raters-3"])

data = click.option("--data", type=FOLDER, default="data", show_default=True, help="The data folder.")
runs = click.option("--runs", type=FOLDER, default="runs", show_default=True, help="Where runs are kept.")
results = click.option(
    "--results", type=FOLDER, default="results", show_default=True, help="Where results are recorded."
)
split = click.option("--split", type=click.Choice(["test", "development"]), default="test", show_default=True)
models = click.option(
    "--models", type=FOLDER, help="A bundle, or a folder of them. Default: the shipped ones."
)
benchmarks = click.option(
    "--benchmark",
    "benchmarks",
    type=BENCHMARKS,
    multiple=True,
    default=["semeval"],
    show_default=True,
    help="The split for a published span system. May be repeated.",
)
