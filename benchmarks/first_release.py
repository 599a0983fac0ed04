"""Speed against the first release, each with its own code and model in its own process."""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.setting import Setting
from unbarb.errors import UnbarbError

_REVISION = "6e729d4"
_ROOT = Path(__file__).parent.parent
_ROUNDS = 3
_DETECTING = """
import json, sys, time, unbarb
texts, models = json.load(sys.stdin)
detector = unbarb.Detector(engine="onnx", device="cpu", models=models)
# The last two load what other languages need, which a server does only once.
detector.analyze_many(["You are an idiot.", "Thanks.", "Das ist doch Quatsch.", "Bunu hic bilmiyordum."])
started = time.perf_counter()
detector.analyze_many(texts)
print(len(texts) / (time.perf_counter() - started))
"""
_REPHRASING = """
import json, statistics, sys, timeit, unbarb
texts, models = json.load(sys.stdin)
rephraser = unbarb.Rephraser(device="cpu", models=models)
rephraser.rephrase("This is a stupid idea, and you know it.")
print(1000 * statistics.median(timeit.timeit(lambda: rephraser.rephrase(text), number=1) for text in texts))
"""


def detection(setting: Setting) -> Iterator[Figure]:
    for name, comments in setting.forums.items():
        texts = comments[: setting.size(1200)]
        now, then = _now_and_then(_DETECTING, texts, setting.models)
        yield Figure(f"{len(texts)} {name}", now, "comments/s")
        yield Figure("  the first release", then, "comments/s")
        yield Figure("  against it", now / then, "times", at_least=2)


def rephrasing(setting: Setting) -> Iterator[Figure]:
    texts = setting.rude_sentences[: setting.size(40)]
    now, then = _now_and_then(_REPHRASING, texts, setting.models)
    yield Figure(f"rephrasing a sentence, median of {len(texts)}", now, "ms")
    yield Figure("  the first release", then, "ms")
    yield Figure("  against it", now / then, "times", at_most=2)


def _now_and_then(program: str, texts: list[str], models: Path | None) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        sides = [(_ROOT / "backend", models), (_unpack(Path(folder)), None)]
        # The two take turns, so that a change in the machine's load falls on both.
        rounds = [[_measure(program, texts, *side) for side in sides] for _ in range(_ROUNDS)]
    now, then = map(median, zip(*rounds, strict=True))
    return now, then


def _unpack(folder: Path) -> Path:
    archive = folder / "backend.tar"
    if subprocess.run(["git", "archive", "-o", archive, _REVISION, "backend"], cwd=_ROOT).returncode:
        raise UnbarbError(f"This clone lacks commit {_REVISION}. Run `git fetch --unshallow`.")
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder / "backend"


def _measure(program: str, texts: list[str], backend: Path, models: Path | None) -> float:
    request = json.dumps([texts, models], default=str)
    environment = os.environ | {"PYTHONPATH": str(backend)}
    command = [sys.executable, "-c", program]
    return float(subprocess.check_output(command, input=request, text=True, env=environment))
