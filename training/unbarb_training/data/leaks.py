"""The one filter that keeps test and development text out of training."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from unbarb_training.data.files import read_rows

CASES = Path(__file__).parent / "cases"
# The raters' files hold every SemEval test post, so training cannot go on without this one.
_SEMEVAL_TEST = "toxic_spans/tsd_test.csv"
TEST_SETS = {
    "eval/civil_comments_natural.jsonl.gz": ("text",),
    "eval/civil_comments_natural_2.jsonl.gz": ("text",),
    "eval/dialect_pairs.jsonl.gz": ("text", "standard"),
    "eval/hatecheck.csv": ("test_case",),
    "eval/hatecheck_languages.jsonl.gz": ("text",),
    "eval/paradetox_test.jsonl.gz": ("toxic",),
    "eval/perspective_scores.jsonl.gz": ("text",),
    "eval/ruddit.jsonl.gz": ("text",),
    "eval/textdetox_pairs.jsonl.gz": ("toxic", "civil"),
}
# Shorter sentences ("You are an idiot.") are written independently by many people.
_SHORTEST_TELLING_SENTENCE = 20
_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
# Cruder than the product's splitter on purpose: it must cut re-tokenised copies the same way.
_SENTENCE_END = re.compile(r"[.!?\n]+")


def fingerprint(text: str) -> str:
    return _NOT_LETTER_OR_DIGIT.sub("", text.casefold())


def position(text: str) -> float:
    """A stable place in [0, 1) that copies of a text share, for splitting."""
    return int.from_bytes(hashlib.sha256(fingerprint(text).encode()).digest()[:4]) / 2**32


class LeakFilter:
    """Refuses a text that is a reserved text, or shares a sentence with one."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._reserved: set[str] = set()
        self.reserve(reserved)

    def reserve(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._reserved.update(_fingerprints(text))

    def allows(self, text: str) -> bool:
        return self._reserved.isdisjoint(_fingerprints(text))


def filter_of_test_sets(data: Path) -> LeakFilter:
    tests = LeakFilter(row["text"] for row in read_rows(data, _SEMEVAL_TEST))
    tests.reserve(row["text"] for path in CASES.glob("*.jsonl") for row in read_rows(CASES, path.name))
    for name, columns in TEST_SETS.items():
        if (data / name).exists():
            tests.reserve(row[column] for row in read_rows(data, name) for column in columns)
    return tests


def _fingerprints(text: str) -> list[str]:
    sentences = map(fingerprint, _SENTENCE_END.split(text))
    return [fingerprint(text) or text, *(key for key in sentences if len(key) >= _SHORTEST_TELLING_SENTENCE)]
