"""Times `unbarb scan` on a small and a large file, and compares it with Detector.analyze_many.

Run it on a quiet Linux or macOS machine. It exits with status 1 if the time grows faster than the rows,
the memory grows, or the scan falls behind the library.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

MOST_TIME_PER_ROW = 1.1
MOST_MEMORY = 1.1
LEAST_RATE = 0.85

OPENINGS = ["Thanks for", "I disagree with", "Please check", "Good point in", "See"] * 4 + ["You idiot, read"]
SUBJECTS = ["post", "reply", "section", "page", "photo", "step", "table", "chapter"]


@dataclass(frozen=True)
class Run:
    rows: int
    seconds: float
    peak_megabytes: float


def comments(count: int) -> Iterator[str]:
    """All distinct, so that no cache helps, and short, so that the scan's own overhead weighs most."""
    choose = random.Random(0).choice
    return (f"{choose(OPENINGS)} {choose(SUBJECTS)} {number}." for number in range(count))


def time_scan(rows: int, folder: Path, engine: str) -> Run:
    """The whole command, start-up included, writing both an output and a report."""
    with (folder / "comments.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "author", "text"])
        writer.writerows((number, f"user{number % 500}", text) for number, text in enumerate(comments(rows)))
    command = [sys.executable, "-m", "unbarb", "scan", "comments.csv", "--engine", engine]
    command += ["--output", "scanned.jsonl", "--report", "report.html"]
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit("The scan failed.")
    with (folder / "scanned.jsonl").open("rb") as written:
        if sum(1 for _ in written) != rows:
            sys.exit("The scan lost rows.")
    return Run(rows, seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def library_rate(rows: int, engine: str) -> float:
    """Comments a second from a warm detector, with the texts already in memory."""
    from unbarb import Detector

    detector = Detector(engine=engine)
    detector.analyze_many([f"Warming up {number}." for number in range(50)])
    texts = list(comments(rows))
    started = time.perf_counter()
    detector.analyze_many(texts)
    return rows / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark-scan", description=__doc__)
    parser.add_argument(
        "--small", type=int, default=20_000, help="rows in the small file and the library's run"
    )
    parser.add_argument("--large", type=int, default=200_000, help="rows in the large file")
    parser.add_argument("--engine", choices=["onnx", "lime"], default="onnx")
    options = parser.parse_args()

    # The scans go first: a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            time_scan(rows, Path(folder), options.engine) for rows in (options.small, options.large)
        )
    library = library_rate(options.small, options.engine)

    print("| run | rows | seconds | rows a second | peak memory |\n|---|--:|--:|--:|--:|")
    for run in (small, large):
        rate = run.rows / run.seconds
        print(f"| scan | {run.rows:,} | {run.seconds:.1f} | {rate:,.0f} | {run.peak_megabytes:.0f} MB |")
    print(f"| library | {small.rows:,} | {small.rows / library:.1f} | {library:,.0f} | |\n")

    slower, most_slower = large.seconds / small.seconds, MOST_TIME_PER_ROW * large.rows / small.rows
    memory = large.peak_megabytes / small.peak_megabytes
    share = large.rows / large.seconds / library
    checks = {
        f"time, large over small: {slower:.2f} (at most {most_slower:g})": slower <= most_slower,
        f"memory, large over small: {memory:.2f} (at most {MOST_MEMORY})": memory <= MOST_MEMORY,
        f"large scan's share of the library's rate: {share:.0%} (at least {LEAST_RATE:.0%})": share
        >= LEAST_RATE,
    }
    for check, met in checks.items():
        print("met   " if met else "MISSED", check)
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
