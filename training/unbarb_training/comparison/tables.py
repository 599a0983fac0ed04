"""The Markdown tables of docs/comparison.md, made from the results folder."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean, stdev

from unbarb.errors import UnbarbError
from unbarb_training.comparison.results import Row, read_results

_Cells = Iterator[Sequence[str]]  # the header, then the rows
_PLACE = re.compile(r"<!-- table: (\S+) -->\n.*?<!-- end -->", re.DOTALL)
_TRANSFER_COLUMNS = {
    "offered": "given a rewrite",
    "ACC": "ACC",
    "ACC2": "ACC where the source had a span",
    "ACC3": "span-free, of those",
    "ACC4": "span-free and civil, of those",
    **{
        name: name
        for name in ("spans removed", "PPL", "self-SIM", "ref-SIM", "GM (self)", "GM (ref)", "chrF")
    },
}


def fill_tables(document: str, results: Path) -> str:
    """Replaces what stands between each `<!-- table: NAME -->` and the next `<!-- end -->`."""

    def filled(place: re.Match[str]) -> str:
        if place[1] not in _TABLES:
            raise UnbarbError(f"There is no table named {place[1]}. Use one of: {', '.join(_TABLES)}.")
        header, *rows = _TABLES[place[1]](results)
        lines = [f"| {' | '.join(cells)} |\n" for cells in (header, *rows)]
        lines.insert(1, "|---|" + "--:|" * (len(header) - 1) + "\n")
        return f"<!-- table: {place[1]} -->\n{''.join(lines)}<!-- end -->"

    return _PLACE.sub(filled, document)


def _spans(results: Path, table: str) -> _Cells:
    yield "system", "F1", "P", "R", "AUC", "published F1 / P / R / AUC", "training", "scoring"
    measured = [row for row in read_results(results, "spans") if row["benchmark"].startswith(table)]
    for system in read_results(results, "published_spans"):
        if system["table"] != table:
            continue
        published = " / ".join(filter(None, (system[name] for name in ("f1", "precision", "recall", "auc"))))
        runs = [row for row in measured if row["recipe"] == system["recipe"]]
        label = f"{system['system']} (`{system['recipe']}`)" if system["recipe"] else system["system"]
        if not runs:
            yield label, f"not run: {system['why_not_run'] or 'no result yet'}", "", "", "", published, "", ""
            continue
        shares = (_average(runs, name, "{:.1f}".format) for name in ("precision", "recall", "auc"))
        times = (_average(runs, name, _duration) for name in ("training_seconds", "scoring_seconds"))
        yield label, _f1(runs), *shares, published, *times


def _f1(runs: list[Row]) -> str:
    scores = [float(run["f1"]) for run in runs]
    if len(runs) > 1:
        return f"{mean(scores):.1f} ± {stdev(scores):.1f}"
    return f"{scores[0]:.2f} ± {(float(runs[0]['f1_high']) - float(runs[0]['f1_low'])) / 2:.1f}"


def _average(runs: list[Row], column: str, written: Callable[[float], str]) -> str:
    return written(mean(float(run[column]) for run in runs)) if all(run.get(column) for run in runs) else ""


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


def _transfer(results: Path) -> _Cells:
    yield "posts and system", *_TRANSFER_COLUMNS
    published = [
        {**row, "system": f"*{row['system']}, published*"}
        for row in read_results(results, "published_transfer")
    ]
    rows = [*read_results(results, "transfer"), *published]
    for posts in dict.fromkeys(row["posts"] for row in rows):
        yield f"**{posts}**", *[""] * len(_TRANSFER_COLUMNS)
        for row in (row for row in rows if row["posts"] == posts):
            yield (
                row["system"],
                *(row.get(name) or row.get(short, "") for short, name in _TRANSFER_COLUMNS.items()),
            )


def _whole(results: Path, name: str, *header: str) -> _Cells:
    yield header
    yield from (list(row.values()) for row in read_results(results, name))


_TABLES: dict[str, Callable[[Path], _Cells]] = {
    "semeval": lambda results: _spans(results, "semeval"),
    "raters": lambda results: _spans(results, "raters"),
    "agreement": lambda results: _whole(results, "agreement", "posts with two raters or more", "posts", "κ"),
    "span-counts": lambda results: _whole(
        results, "span_counts", "gold", "posts", "% empty", "% one span", "% two", "% more"
    ),
    "transfer": _transfer,
}
