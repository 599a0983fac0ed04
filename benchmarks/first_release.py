"""Comments a second against the first release, each with its own code and model in its own process."""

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
_TIMING = """
import json, sys, time, unbarb
texts, models = json.load(sys.stdin)
detector = unbarb.Detector(engine="onnx", device="cpu", models=models)
detector.analyze_many(["You are an idiot.", "Thanks for the reply."])
started = time.perf_counter()
detector.analyze_many(texts)
print(len(texts) / (time.perf_counter() - started))
"""


def first_release(setting: Setting) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        earlier = _unpack(Path(folder))
        for name, comments in setting.forums.items():
            texts = comments[: setting.size(800)]
            # The two take turns, so that a change in the machine's load falls on both.
            rounds = [
                (_rate(_ROOT / "backend", texts, setting.models), _rate(earlier, texts, None))
                for _ in range(_ROUNDS)
            ]
            now, then = map(median, zip(*rounds, strict=True))
            yield Figure(f"{len(texts)} {name}", now, "comments/s")
            yield Figure("  the first release", then, "comments/s")
            yield Figure("  against it", now / then, "times", at_least=2)


def _unpack(folder: Path) -> Path:
    archive = folder / "backend.tar"
    if subprocess.run(["git", "archive", "-o", archive, _REVISION, "backend"], cwd=_ROOT).returncode:
        raise UnbarbError(f"This clone lacks commit {_REVISION}. Run `git fetch --unshallow`.")
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder / "backend"


def _rate(backend: Path, texts: list[str], models: Path | None) -> float:
    request = json.dumps([texts, models], default=str)
    environment = os.environ | {"PYTHONPATH": str(backend)}
    command = [sys.executable, "-c", _TIMING]
    return float(subprocess.check_output(command, input=request, text=True, env=environment))
