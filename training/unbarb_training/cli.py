"""The `unbarb-train` command. Heavy libraries are imported by the command that needs them."""

import importlib.util
import json
from functools import cache, partial
from pathlib import Path
from typing import Any, TextIO

import click

from unbarb.errors import UnbarbError
from unbarb.invocation import pip_command
from unbarb.models.runtime import disable_telemetry
from unbarb_training import options
from unbarb_training.comparison.commands import compare
from unbarb_training.data.download.command import download
from unbarb_training.scales.command import scales


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        disable_telemetry()
        try:
            return super().invoke(context)
        except UnbarbError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.pass_context
def main(context: click.Context) -> None:
    """Train, export and evaluate unbarb's models."""
    missing = [name for name in ("torch", "transformers", "optimum") if not importlib.util.find_spec(name)]
    if missing and context.invoked_subcommand != "download":
        install = pip_command('install ".[train]"')
        raise UnbarbError(f"Training needs {missing[0]}. In a clone of unbarb, run: {install}")


main.add_command(compare)
main.add_command(download)
main.add_command(scales)


@main.command()
@click.argument("recipes", nargs=-1, required=True)
@options.data
@options.runs
@options.benchmarks
def train(recipes: tuple[str, ...], data: Path, runs: Path, benchmarks: tuple[str, ...]) -> None:
    """Run RECIPES (names or .toml files) in order. An interrupted run carries on where it stopped."""
    from unbarb_training.comparison.runs import run_folder, train_span_system
    from unbarb_training.data.benchmarks import load_benchmark
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.recipe import Recipe, load_recipe
    from unbarb_training.train import train

    loaded = [load_recipe(name) for name in recipes]
    corpus = Corpus(data)
    benchmark_named = cache(partial(load_benchmark, corpus=corpus))
    for recipe in loaded:
        if isinstance(recipe, Recipe):
            click.echo(train(recipe, corpus, runs))
            continue
        for benchmark in map(benchmark_named, benchmarks):
            f1 = train_span_system(recipe, benchmark, runs).development_f1
            click.echo(f"{run_folder(recipe, benchmark, runs)}: development F1 {100 * f1:.2f}")


@main.command()
@click.argument("run", type=options.FOLDER)
@click.argument("output", type=options.FOLDER)
@options.data
@click.option("--float32", is_flag=True, help="Skip quantization, to measure what it costs.")
def export(run: Path, output: Path, data: Path, float32: bool) -> None:
    """Export the finished RUN folder as an int8 ONNX bundle in OUTPUT."""
    from unbarb_training.comparison.runs import FINISHED, export_span_run
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.export.bart import export_bart
    from unbarb_training.export.languages import export_languages
    from unbarb_training.export.t5 import export_t5
    from unbarb_training.export.tagger import export_tagger
    from unbarb_training.recipe import finished_model

    if (run / FINISHED).exists():
        export_span_run(run, output, int8=not float32)
    elif (config := json.loads((finished_model(run) / "config.json").read_bytes()))["model_type"] == "t5":
        export_t5(finished_model(run), output, run.name, int8=not float32)
    else:
        export_detector = export_languages if config.get("languages") else export_tagger
        export_model = export_bart if config["model_type"] == "bart" else export_detector
        export_model(finished_model(run), output, run.name, Corpus(data), int8=not float32)
    click.echo(output)


@main.command()
@click.argument("output", type=options.FOLDER)
@options.data
def fallback(output: Path, data: Path) -> None:
    """Train the LIME/SVM fallback, and write its bundle to OUTPUT."""
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.systems.lime_svm import train_fallback

    train_fallback(Corpus(data), output)
    click.echo(output)


@main.command()
@click.argument("sections", nargs=-1)
@options.data
@options.models
@click.option("--engine", type=click.Choice(["onnx", "lime"]), default="onnx", show_default=True)
@click.option("--baselines/--no-baselines", default=True, help="Add alt-profanity-check and a word list.")
def evaluate(
    sections: tuple[str, ...], data: Path, models: Path | None, engine: str, baselines: bool
) -> None:
    """Print a detector's scorecard: every test section, or those named.

    SECTIONS: spans, natural, ruddit, cross-fitted, clean, marks, hatecheck, cases, dialect, categories,
    disguises, length, languages; or development and languages-development, to choose a model by.
    """
    from unbarb import Detector
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.data.files import MissingDataError
    from unbarb_training.metrics.baselines import Analyzer, ProfanityCheck, WordList
    from unbarb_training.metrics.scorecard import SECTIONS, TEST_SECTIONS

    if unknown := set(sections) - set(SECTIONS):
        raise UnbarbError(f"There is no section {min(unknown)}. Use any of: {', '.join(SECTIONS)}.")
    corpus = Corpus(data)
    systems: dict[str, Analyzer] = {"unbarb": Detector(engine=engine, models=models)}
    if baselines:
        systems |= {"alt-profanity-check": ProfanityCheck(), "word list": WordList(data)}
    for name in sections or TEST_SECTIONS:
        try:
            _print_table(name, {label: dict(SECTIONS[name](each, corpus)) for label, each in systems.items()})
        except MissingDataError as error:
            if sections:
                raise
            click.echo(f"Going on without the section {name}: {error}", err=True)


@main.command("evaluate-rephraser")
@options.data
@options.models
@options.split
@click.option(
    "--outputs",
    type=click.File(encoding="utf-8"),
    help="Score another rewriter instead: a line an input, empty for no rewrite.",
)
@click.option("--quick", is_flag=True, help="Skip PPL, SIM and GM, which download GPT-2 and MiniLM.")
def evaluate_rephraser(
    data: Path, models: Path | None, split: str, outputs: TextIO | None, quick: bool
) -> None:
    """Score a rewriter on ParaDetox, beside the published BART outputs."""
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.metrics.rewriters import compare_rewriters

    lines = outputs.read().splitlines() if outputs else None
    _print_table(f"ParaDetox {split}", compare_rewriters(Corpus(data), models, split == "test", lines, quick))


@main.command("sample-rephrases")
@options.data
@options.models
@options.split
def sample_rephrases(data: Path, models: Path | None, split: str) -> None:
    """Print 150 real rude comments and their first suggestions as JSON Lines, for a reader to judge."""
    from unbarb import Rephraser
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.metrics.reading_sample import reading_sample

    for row in reading_sample(Corpus(data), Rephraser(models=models), split == "test"):
        click.echo(json.dumps(row))


def _print_table(title: str, columns: dict[str, dict[str, str]]) -> None:
    from tabulate import tabulate

    measures = next(iter(columns.values()))
    rows = [[measure, *(column.get(measure, "") for column in columns.values())] for measure in measures]
    click.echo(tabulate(rows, [title, *columns], "github", disable_numparse=True) + "\n")
