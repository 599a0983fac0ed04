"""Times `unbarb scan` on a small and a large file of each format, and compares it with Detector.analyze_many.

Run it on a quiet Linux or macOS machine. It exits with status 1 if the time grows faster than the rows,
the memory grows, or the scan falls behind the library.
"""

import argparse
import csv
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MOST_TIME_PER_ROW = 1.1
MOST_MEMORY = 1.1
LEAST_RATE = 0.85

REDDIT = "unlabelled/reddit.jsonl.gz"
Comments = Callable[[int], Iterator[str]]

OPENINGS = ["Thanks for", "I disagree with", "Please check", "Good point in", "See"] * 4 + ["You idiot, read"]
SUBJECTS = ["post", "reply", "section", "page", "photo", "step", "table", "chapter"]
# In slices, so that holding every answer at once does not slow it.
LIBRARY_PROGRAM = """
import itertools, sys, unbarb
detector = unbarb.Detector(engine=sys.argv[1])
with open("comments.txt", encoding="utf-8") as file:
    while texts := [line[:-1] for line in itertools.islice(file, 2000)]:
        detector.analyze_many(texts)
"""


@dataclass(frozen=True)
class Run:
    rows: int
    seconds: float
    peak_megabytes: float

    @property
    def rate(self) -> float:
        return self.rows / self.seconds


def made_up_comments(count: int) -> Iterator[str]:
    """All distinct, so that no cache helps, and short, so that the scan's own overhead weighs most."""
    choose = random.Random(0).choice
    return (f"{choose(OPENINGS)} {choose(SUBJECTS)} {number}." for number in range(count))


def reddit_comments(data: Path, count: int) -> Iterator[str]:
    """Each on one line, without the characters that XML forbids."""
    with gzip.open(data / REDDIT, "rt", encoding="utf-8") as file:
        for line in islice(file, count):
            yield " ".join(filter(str.isprintable, json.loads(line)["text"].split())) or "."


def write_csv(path: Path, texts: Iterable[str]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "author", "text"])
        writer.writerows((number, f"user{number % 500}", text) for number, text in enumerate(texts))


def write_reddit_dump(path: Path, texts: Iterable[str]) -> None:
    """With zstd's usual window. A larger one takes that much memory in any reader."""
    with zstd.open(path, "wt", encoding="utf-8") as file:
        for number, text in enumerate(texts):
            record = {"id": f"c{number}", "author": f"user{number % 500}", "body": text, "link_id": "t3_a"}
            print(json.dumps(record | {"created_utc": 1741082400 + number}), file=file)


def write_wordpress(path: Path, texts: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item>\n')
        for number, text in enumerate(texts):
            fields = {"id": number, "author": f"user{number % 500}", "content": escape(text)}
            inner = "".join(
                f"<wp:comment_{name}>{value}</wp:comment_{name}>" for name, value in fields.items()
            )
            file.write(f"<wp:comment>{inner}</wp:comment>\n")
        file.write("</item></channel></rss>\n")


WRITERS = {"csv": write_csv, "zst": write_reddit_dump, "xml": write_wordpress}


def time_python(arguments: list[str], rows: int, folder: Path) -> Run:
    """A whole process, start-up included."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit("The run failed.")
    return Run(rows, seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def time_scan(file_format: str, rows: int, comments: Comments, folder: Path, engine: str) -> Run:
    """The command, writing both an output and a report."""
    WRITERS[file_format](folder / f"comments.{file_format}", comments(rows))
    command = ["-m", "unbarb", "scan", f"comments.{file_format}", "--engine", engine]
    run = time_python([*command, "--output", "scanned.jsonl", "--report", "report.html"], rows, folder)
    with (folder / "scanned.jsonl").open("rb") as written:
        if sum(1 for _ in written) != rows:
            sys.exit("The scan lost rows.")
    return run


def time_library(rows: int, comments: Comments, folder: Path, engine: str) -> Run:
    """A program that hands the same texts to the detector, and writes nothing."""
    with (folder / "comments.txt").open("w", encoding="utf-8") as file:
        file.writelines(f"{text}\n" for text in comments(rows))
    return time_python(["-c", LIBRARY_PROGRAM, engine], rows, folder)


def checks(small: Run, large: Run, library: Run) -> dict[str, bool]:
    slower, most_slower = large.seconds / small.seconds, MOST_TIME_PER_ROW * large.rows / small.rows
    memory = large.peak_megabytes / small.peak_megabytes
    share = large.rate / library.rate
    return {
        f"time, large over small: {slower:.2f} (at most {most_slower:g})": slower <= most_slower,
        f"memory, large over small: {memory:.2f} (at most {MOST_MEMORY})": memory <= MOST_MEMORY,
        f"share of the library's rate: {share:.0%} (at least {LEAST_RATE:.0%})": share >= LEAST_RATE,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark-scan", description=__doc__)
    parser.add_argument("--small", type=int, default=20_000, help="rows in the small file")
    parser.add_argument(
        "--large", type=int, default=200_000, help="rows in the large file and the library's run"
    )
    parser.add_argument("--engine", choices=["onnx", "lime"], default="onnx")
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    parser.add_argument("--data", type=Path, default="data", help="the data folder: see docs/data.md")
    parser.add_argument("--made-up", action="store_true", help="use comments of a few words, the worst case")
    options = parser.parse_args()
    if not options.made_up and not (options.data / REDDIT).is_file():
        parser.error(f"{options.data / REDDIT} is missing. Run `unbarb-train download`, or pass --made-up.")
    comments = made_up_comments if options.made_up else partial(reddit_comments, options.data)

    with tempfile.TemporaryDirectory() as folder:
        sizes = (options.small, options.large)
        runs = {
            name: [time_scan(name, rows, comments, Path(folder), options.engine) for rows in sizes]
            for name in options.formats
        }
        library = time_library(options.large, comments, Path(folder), options.engine)

    print("| run | rows | seconds | rows a second | peak memory |\n|---|--:|--:|--:|--:|")
    for name, timed in (runs | {"library": [library]}).items():
        for run in timed:
            memory = f"{run.peak_megabytes:.0f} MB"
            print(f"| {name} | {run.rows:,} | {run.seconds:.1f} | {run.rate:,.0f} | {memory} |")
    print()

    results = {
        f"{name} {check}": met
        for name, (small, large) in runs.items()
        for check, met in checks(small, large, library).items()
    }
    for check, met in results.items():
        print("met   " if met else "MISSED", check)
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    main()
