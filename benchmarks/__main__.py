"""The command behind `scripts/benchmark`."""

import platform
import sys
from importlib.metadata import version
from pathlib import Path
from time import perf_counter

import click
from tabulate import tabulate

from benchmarks import agreement, costly, first_release, footprint, latency, length, throughput
from benchmarks.figures import Figure
from benchmarks.setting import Setting
from unbarb.cli.options import device_option, models_option
from unbarb.detect.detector import usable_cores
from unbarb.errors import UnbarbError
from unbarb.models.runtime import import_onnxruntime

SECTIONS = {
    "speed": throughput.speed,
    "first-release": first_release.detection,
    "first-rephraser": first_release.rephrasing,
    "http": throughput.http,
    "start": latency.start,
    "memory": footprint.memory,
    "load": footprint.load,
    "length": length.length,
    "costly": costly.costly,
    "passages": costly.passages,
    "stall": costly.stall,
    "fallback": latency.fallback,
    "rephrase": latency.rephrase,
    "agreement": agreement.agreement,
}


@click.command()
@click.option(
    "--section",
    "sections",
    type=click.Choice(list(SECTIONS)),
    multiple=True,
    help="Run only this section. May be repeated.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="data",
    show_default=True,
    help="The data folder: see docs/data.md.",
)
@models_option
@device_option
@click.option(
    "--quick", is_flag=True, help="Try the script at a small size. The figures are too noisy to quote."
)
def main(sections: tuple[str, ...], data: Path, models: Path | None, device: str, quick: bool) -> None:
    """Measure speed and memory. Exits with 1 if a bound is missed or a section cannot run."""
    setting = Setting(data, models, device, quick)
    click.echo(
        f"{platform.system()} {platform.machine()}, {usable_cores()} cores, "
        f"Python {platform.python_version()}, "
        f"ONNX Runtime {import_onnxruntime().__version__}, unbarb {version('unbarb')}\n"
    )
    passed = [_run_section(name, setting) for name in sections or SECTIONS]
    sys.exit(0 if all(passed) else 1)


def _run_section(name: str, setting: Setting) -> bool:
    started = perf_counter()
    figures: list[Figure] = []
    problem = None
    try:
        figures.extend(SECTIONS[name](setting))
    except UnbarbError as error:
        problem = error
    if figures:
        headers = [f"{name} ({perf_counter() - started:.0f} s)", "measured", "must", ""]
        click.echo(
            tabulate([figure.row() for figure in figures], headers, "github", disable_numparse=True) + "\n"
        )
    if problem:
        click.echo(f"The {name} section could not finish: {problem}\n", err=True)
    return not problem and not any(figure.missed for figure in figures)


if __name__ == "__main__":
    main(prog_name="scripts/benchmark")
