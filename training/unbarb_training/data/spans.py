"""The Toxic Spans data: SemEval's gold offsets, and every rater's own spans."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from unbarb_training.data.files import read_rows
from unbarb_training.data.post import Mark, Post

# Some of the raters' type names are truncated, so four letters decide.
_CATEGORIES = {
    "Insu": "insult",
    "Prof": "profanity",
    "Iden": "identity_attack",
    "Thre": "threat",
    "Othe": "other",
}


class Ratings(NamedTuple):
    text: str
    raters: list[list[Mark]]  # each rater's own spans, which may be none

    def votes(self) -> np.ndarray:
        """Whether each rater marked each character."""
        marked = np.zeros((len(self.raters), len(self.text)), dtype=bool)
        for row, marks in zip(marked, self.raters, strict=True):
            for mark in marks:
                row[mark.start : mark.end] = True
        return marked


def runs_of(offsets: Iterable[int]) -> list[tuple[int, int]]:
    """The start and end of each unbroken run of offsets."""
    runs = (list(run) for _, run in groupby(enumerate(sorted(offsets)), lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1] + 1) for run in runs]


def load_semeval(data: Path, split: str) -> list[Post]:
    return [
        Post(row["text"], 1.0, tuple(Mark(*run) for run in runs_of(json.loads(row["spans"]))))
        for row in read_rows(data, f"toxic_spans/tsd_{split}.csv")
    ]


def load_ratings(data: Path) -> list[Ratings]:
    spans = defaultdict(list)
    for row in read_rows(data, "toxic_spans/spans.csv"):
        spans[row["annotation"]].append(
            Mark(int(row["start"]), int(row["end"]), category=_CATEGORIES.get(row["type"][:4]))
        )
    raters = defaultdict(list)
    for row in read_rows(data, "toxic_spans/annotations.csv"):
        raters[row["comment_id"]].append(spans[row["annotation"]])
    comments = read_rows(data, "toxic_spans/comments.csv")
    return [Ratings(row["comment_text"], raters[row["comment_id"]]) for row in comments]


def load_rated(data: Path) -> list[Post]:
    """Posts with soft labels: a mark's weight is one over the number of raters who marked any span."""
    posts = []
    for text, everyone in load_ratings(data):
        markers = [rater for rater in everyone if rater]
        marks = tuple(mark._replace(weight=1 / len(markers)) for rater in markers for mark in rater)
        votes = Counter(kind for rater in markers for kind in sorted({k for *_, k in rater if k}))
        # Every post was first rated toxic; the fewer raters then found a span, the milder it is.
        toxic = 0.64 + 0.36 * len(markers) / max(1, len(everyone))
        categories = {kind: toxic * votes[kind] / len(markers) for kind in _CATEGORIES.values() if markers}
        posts.append(Post(text, toxic, marks, categories, len(markers)))
    return posts
