"""The `unbarb-train` command. Heavy libraries are imported by the command that needs them."""

import importlib.util
import json
from pathlib import Path
from typing import Any, TextIO

import click

from unbarb.errors import UnbarbError
from unbarb.models.runtime import disable_telemetry

_FOLDER = click.Path(file_okay=False, path_type=Path)
_data = click.option("--data", type=_FOLDER, default="data", show_default=True, help="The data folder.")
_runs = click.option("--runs", type=_FOLDER, default="runs", show_default=True, help="Where runs are kept.")
_split = click.option(
    "--split", type=click.Choice(["test", "development"]), default="test", show_default=True
)
_models = click.option(
    "--models", type=_FOLDER, help="A bundle, or a folder of them. Default: the shipped ones."
)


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
        raise UnbarbError(f'Training needs {missing[0]}. In a clone of unbarb, run: pip install ".[train]"')


@main.command()
@_data
@click.option("--host", help="A mirror of raw.githubusercontent.com.")
def download(data: Path, host: str | None) -> None:
    """Download the data sets that have a plain URL."""
    from unbarb_training.data.download import GITHUB, download

    for path in download(data, host or GITHUB):
        click.echo(path)
    click.echo("Done. docs/data.md says where the other data sets are published.")


@main.command()
@click.argument("recipes", nargs=-1, required=True)
@_data
@_runs
def train(recipes: tuple[str, ...], data: Path, runs: Path) -> None:
    """Run RECIPES (names or .toml files) in order. An interrupted run carries on where it stopped."""
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.recipe import load_recipe
    from unbarb_training.train import train

    loaded = [load_recipe(name) for name in recipes]
    corpus = Corpus(data)
    for recipe in loaded:
        click.echo(train(recipe, corpus, runs))


@main.command()
@click.argument("run", type=_FOLDER)
@click.argument("output", type=_FOLDER)
@_data
@click.option("--float32", is_flag=True, help="Skip quantization, to measure what it costs.")
def export(run: Path, output: Path, data: Path, float32: bool) -> None:
    """Export the finished RUN folder as an int8 ONNX bundle in OUTPUT."""
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.export.rephraser import export_rephraser
    from unbarb_training.export.tagger import export_tagger
    from unbarb_training.recipe import finished_model

    model = finished_model(run)
    if json.loads((model / "config.json").read_bytes()).get("is_encoder_decoder"):
        export_rephraser(model, output, run.name, int8=not float32)
    else:
        export_tagger(model, output, run.name, Corpus(data), int8=not float32)
    click.echo(output)


@main.command()
@click.argument("output", type=_FOLDER)
@_data
def fallback(output: Path, data: Path) -> None:
    """Train the LIME/SVM fallback, and write its bundle to OUTPUT."""
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.systems.lime_svm import train_fallback

    train_fallback(Corpus(data), output)
    click.echo(output)


@main.command()
@click.argument("sections", nargs=-1)
@_data
@_models
@click.option("--engine", type=click.Choice(["onnx", "lime"]), default="onnx", show_default=True)
@click.option("--baselines/--no-baselines", default=True, help="Add alt-profanity-check and a word list.")
def evaluate(
    sections: tuple[str, ...], data: Path, models: Path | None, engine: str, baselines: bool
) -> None:
    """Print a detector's scorecard: every test section, or those named.

    SECTIONS: spans, natural, clean, hatecheck, categories, disguises, length; or development, which is
    the only one to choose a model by.
    """
    from unbarb import Detector
    from unbarb_training.data.corpus import Corpus
    from unbarb_training.metrics.baselines import Analyzer, ProfanityCheck, WordList
    from unbarb_training.metrics.scorecard import SECTIONS, TEST_SECTIONS

    if unknown := set(sections) - set(SECTIONS):
        raise UnbarbError(f"There is no section {min(unknown)}. Use any of: {', '.join(SECTIONS)}.")
    corpus = Corpus(data)
    systems: dict[str, Analyzer] = {"unbarb": Detector(engine=engine, models=models)}
    if baselines:
        systems |= {"alt-profanity-check": ProfanityCheck(), "word list": WordList(data)}
    for name in sections or TEST_SECTIONS:
        _print_table(name, {label: dict(SECTIONS[name](system, corpus)) for label, system in systems.items()})


@main.command("evaluate-rephraser")
@_data
@_models
@_split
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
@_data
@_models
@_split
def sample_rephrases(data: Path, models: Path | None, split: str) -> None:
    """Print 100 second-person comments and their first suggestions as JSON Lines, for a reader to judge."""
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
