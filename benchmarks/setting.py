"""What a benchmark run measures, and on which comments."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from unbarb import Detector
from unbarb_training.data.files import read_rows
from unbarb_training.data.spans import load_semeval

_QUICK_SHARE = 20
_FORUM_SAMPLE = 2000


@dataclass(frozen=True)
class Setting:
    data: Path
    models: Path | None
    device: str
    quick: bool

    def size(self, full: int) -> int:
        return max(1, full // _QUICK_SHARE) if self.quick else full

    def detector(self, engine: str = "onnx") -> Detector:
        """A new one, with an empty cache, that has already paid for its first answer."""
        detector = Detector(engine=engine, device=self.device, models=self.models)
        detector.analyze_many(["You are an idiot.", "Thanks for the reply."])
        return detector

    @cached_property
    def posts(self) -> list[str]:
        """The distinct SemEval test posts, shuffled so that any prefix is a fair sample."""
        texts = list(dict.fromkeys(post.text for post in load_semeval(self.data, "test")))
        return random.Random(0).sample(texts, len(texts))

    @cached_property
    def forums(self) -> dict[str, list[str]]:
        """Distinct comments, of which as many are toxic as on their sites."""
        files = {"news comments": "eval/civil_comments_natural_2", "Reddit comments": "unlabelled/reddit"}
        forums = {}
        for name, file in files.items():
            texts = list(dict.fromkeys(row["text"] for row in read_rows(self.data, f"{file}.jsonl.gz")))
            forums[name] = random.Random(0).sample(texts, min(len(texts), _FORUM_SAMPLE))
        return forums

    @cached_property
    def clean_comments(self) -> list[str]:
        rows = read_rows(self.data, "eval/civil_comments_natural.jsonl.gz")
        return list(dict.fromkeys(row["text"] for row in rows if not row["label"]))

    @cached_property
    def rude_sentences(self) -> list[str]:
        return [row["toxic"] for row in read_rows(self.data, "eval/paradetox_test.jsonl.gz")]


def unseen(texts: Iterable[str], round_number: int) -> list[str]:
    """The same work in texts that no other round has left in the cache."""
    return [text + " " * (round_number + 1) for text in texts]


def batches(texts: list[str], size: int) -> list[list[str]]:
    return [texts[start : start + size] for start in range(0, len(texts), size)]
