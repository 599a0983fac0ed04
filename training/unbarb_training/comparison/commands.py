"""`unbarb-train compare`: each command measures something, and records it in the results folder."""

import json
from pathlib import Path

import click

from unbarb_training import options
from unbarb_training.comparison.results import Row, record


@click.group()
def compare() -> None:
    """Compare the published systems. See docs/comparison.md."""


@compare.command()
@click.argument("recipes", nargs=-1, required=True)
@options.data
@options.runs
@options.results
@options.benchmarks
@click.option(
    "--errors",
    type=click.IntRange(min=0),
    default=0,
    help="Also print this many false positives and false negatives, as JSON Lines.",
)
def spans(
    recipes: tuple[str, ...], data: Path, runs: Path, results: Path, benchmarks: tuple[str, ...], errors: int
) -> None:
    """Score the finished runs of RECIPES on test posts. "shipped" names the shipped detector."""
    from unbarb_training.comparison.scoring import SHIPPED, mistakes, score_run, score_shipped
    from unbarb_training.data.benchmarks import load_benchmark
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.recipe import load_span_recipe

    loaded = [None if name == SHIPPED else load_span_recipe(name) for name in recipes]
    corpus = Corpus(data)
    for benchmark in (load_benchmark(name, corpus) for name in benchmarks):
        for recipe in loaded:
            row, marked = score_run(recipe, benchmark, runs) if recipe else score_shipped(benchmark)
            _record(results, "spans", row, "benchmark", "recipe")
            for mistake in mistakes(benchmark, marked, errors):
                click.echo(json.dumps(mistake))


@compare.command()
@click.argument("recipe", default="bilstm-are")
@options.data
@options.runs
@options.results
def curve(recipe: str, data: Path, runs: Path, results: Path) -> None:
    """Train RECIPE on a growing share of its posts, and score each run on SemEval."""
    from unbarb_training.comparison.curve import curve
    from unbarb_training.data.benchmarks import load_benchmark
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.recipe import load_span_recipe

    for row in curve(load_span_recipe(recipe), load_benchmark("semeval", Corpus(data)), runs):
        _record(results, "curve", row, "recipe")


@compare.command()
@options.data
@options.results
def raters(data: Path, results: Path) -> None:
    """Measure how far the raters agree, and how many spans their posts have."""
    from unbarb_training.comparison.agreement import agreement, span_counts

    for row in agreement(data):
        _record(results, "agreement", row, "subset")
    for row in span_counts(data):
        _record(results, "span_counts", row, "gold")


@compare.command()
@click.argument("cae_t5", type=options.FOLDER)
@click.argument("sed_t5", type=options.FOLDER)
@options.data
@options.runs
@options.results
@click.option("--quick", is_flag=True, help="Skip PPL, SIM and GM, which download GPT-2 and MiniLM.")
def transfer(cae_t5: Path, sed_t5: Path, data: Path, runs: Path, results: Path, quick: bool) -> None:
    """Score the CAE_T5 and SED_T5 bundles beside the shipped rephraser, the copied input and people."""
    from unbarb_training.comparison.transfer import compare_transfer

    for row in compare_transfer(cae_t5, sed_t5, data, runs, quick):
        _record(results, "transfer", row, "posts", "system")


@compare.command()
@click.argument("document", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.results
def report(document: Path, results: Path) -> None:
    """Rewrite the tables in DOCUMENT, and the plot beside it, from the results."""
    from unbarb_training.comparison.plot import plot_curve
    from unbarb_training.comparison.tables import fill_tables

    document.write_text(fill_tables(document.read_text(encoding="utf-8"), results), encoding="utf-8")
    plot_curve(results, document.with_name("weak-supervision.svg"))


def _record(results: Path, name: str, row: Row, *key: str) -> None:
    record(results, name, row, key)
    click.echo(", ".join(f"{column} {value}" for column, value in row.items() if value))
