"""The Toxic Spans data: SemEval's gold offsets, and every rater's own spans."""

import json
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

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


def load_semeval(data: Path, split: str) -> list[Post]:
    posts = []
    for row in read_rows(data, f"toxic_spans/tsd_{split}.csv"):
        offsets = sorted(json.loads(row["spans"]))
        runs = [list(run) for _, run in groupby(enumerate(offsets), lambda pair: pair[1] - pair[0])]
        posts.append(Post(row["text"], 1.0, tuple(Mark(run[0][1], run[-1][1] + 1) for run in runs)))
    return posts


def load_rated(data: Path) -> list[Post]:
    """Posts with soft labels: a mark's weight is one over the number of raters who marked any span."""
    spans = defaultdict(list)
    for row in read_rows(data, "toxic_spans/spans.csv"):
        spans[row["annotation"]].append(
            (int(row["start"]), int(row["end"]), _CATEGORIES.get(row["type"][:4]))
        )
    raters = defaultdict(list)
    for row in read_rows(data, "toxic_spans/annotations.csv"):
        raters[row["comment_id"]].append(spans[row["annotation"]])

    posts = []
    for row in read_rows(data, "toxic_spans/comments.csv"):
        everyone = raters[row["comment_id"]]
        markers = [rater for rater in everyone if rater]
        marks = tuple(
            Mark(start, end, 1 / len(markers), kind) for rater in markers for start, end, kind in rater
        )
        votes = Counter(kind for rater in markers for kind in sorted({k for *_, k in rater if k}))
        # Every post was first rated toxic; the fewer raters then found a span, the milder it is.
        toxic = 0.64 + 0.36 * len(markers) / max(1, len(everyone))
        categories = {kind: count / len(markers) for kind, count in votes.items()}
        posts.append(Post(row["comment_text"], toxic, marks, categories, len(markers)))
    return posts
