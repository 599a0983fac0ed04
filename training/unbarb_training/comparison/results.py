"""The results folder: small CSV files, in which a new row replaces the old one of the same key."""

import csv
from collections.abc import Sequence
from pathlib import Path

Row = dict[str, str]


def read_results(folder: Path, name: str) -> list[Row]:
    path = folder / f"{name}.csv"
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def record(folder: Path, name: str, row: Row, key: Sequence[str]) -> None:
    rows = list(
        {tuple(each[column] for column in key): each for each in [*read_results(folder, name), row]}.values()
    )
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{name}.partial"
    with partial.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(
            file, list({column: None for each in rows for column in each}), lineterminator="\n"
        )
        writer.writeheader()
        writer.writerows(rows)
    partial.replace(partial.with_suffix(".csv"))


def percent(share: float) -> str:
    return f"{100 * share:.2f}"
