"""Whether time grows in proportion to a text's length, also for texts that are nothing like prose."""

import re
from collections.abc import Iterator

from benchmarks.figures import Figure, seconds
from benchmarks.setting import Setting, unseen
from unbarb import Detector
from unbarb.server.limits import TEXT_CHARACTERS

# Quadratic time would make the long text cost this many times more a character.
_GROWTH = 10
_ENOUGH_SECONDS = 0.2


def length(setting: Setting) -> Iterator[Figure]:
    longest = 30_000 if setting.quick else TEXT_CHARACTERS
    prose = " ".join(setting.posts)
    letters = re.sub("[^a-z]", "", prose)
    kinds = {
        "prose": prose,
        "no spaces": "".join(prose.split()),
        "one long word": letters,
        "s p a c e d letters": " ".join(letters),
    }
    for engine in ("onnx", "lime"):
        detector = setting.detector(engine)
        for kind, text in kinds.items():
            short, long = (_least_seconds(detector, text[:size]) for size in (longest // _GROWTH, longest))
            yield Figure(f"{engine}, {kind}: {longest:,} characters", long, "s")
            yield Figure(
                "  time a character, against a tenth as many", long / short / _GROWTH, "times", at_most=2
            )


def _least_seconds(detector: Detector, text: str) -> float:
    """Short times are noisy, so they are repeated."""
    times: list[float] = []
    while sum(times) < _ENOUGH_SECONDS:
        times.append(seconds(detector.analyze, *unseen([text], len(times))))
    return min(times)
