"""The weak-supervision curve: a classifier's span F1 as its post-level training set grows."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from unbarb.errors import UnbarbError
from unbarb_training.comparison.results import Row
from unbarb_training.comparison.runs import train_span_system
from unbarb_training.comparison.scoring import score_run
from unbarb_training.data.benchmarks import Benchmark
from unbarb_training.recipe import SpanRecipe

_DIVISORS = (32, 16, 8, 4, 2, 1)


def curve(recipe: SpanRecipe, benchmark: Benchmark, runs: Path) -> Iterator[Row]:
    """Each point's posts include the last point's, with the sources in the same proportions."""
    if not recipe.mix:
        raise UnbarbError(f"{recipe.name} learns from spans. Name a recipe with a [mix], such as bilstm-are.")
    sizes = {
        name: len(benchmark.labelled_posts({name: most}, recipe.seed)) for name, most in recipe.mix.items()
    }
    for divisor in _DIVISORS:
        mix = {name: size // divisor for name, size in sizes.items()}
        # A small set needs more passes, or it would be judged on too few steps.
        epochs = round(recipe.epochs * divisor**0.5)
        point = (
            replace(recipe, name=f"{recipe.name}-1-in-{divisor}", mix=mix, epochs=epochs)
            if divisor > 1
            else recipe
        )
        train_span_system(point, benchmark, runs)
        row, _ = score_run(point, benchmark, runs)
        yield {**row, "posts": str(sum(mix.values())), "epochs": str(epochs)}
