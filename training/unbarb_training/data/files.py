"""Reads the data folder's tables."""

import csv
import gzip
import json
from pathlib import Path
from typing import Any

from unbarb.errors import UnbarbError


def read_rows(data: Path, name: str) -> list[dict[str, Any]]:
    """The rows of a .csv, .tsv or .jsonl.gz file under the data folder."""
    path = data / name
    if not path.is_file():
        raise UnbarbError(
            f"{path} is missing. Run `unbarb-train download`, and see docs/data.md for the rest."
        )
    if path.suffix == ".gz":
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))
