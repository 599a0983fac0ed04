"""Distillation: an ensemble of earlier runs labels unlabelled posts, and softens the labels of the rest."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from unbarb.detect.heads import Reading, read_heads, sigmoid
from unbarb_training.data.examples import Example
from unbarb_training.loop import best_device, make_batches, mixed_precision
from unbarb_training.systems.tagger import HEADS, load_model, token_logits, window_reader

_BATCH_TOKENS = 2000


def read_with(teacher: Path, examples: Sequence[Example], cache: Path) -> list[Reading]:
    """The teacher's logits for each example. They are kept in `cache`, so that a resumed run is quick."""
    reader = window_reader(teacher)
    windows = [reader.windows(example.words) for example in examples]
    rows = list(dict.fromkeys(window.token_ids.tobytes() for group in windows for window in group))
    known = _load_cache(cache)
    if missing := [np.frombuffer(row, dtype=np.int64).copy() for row in rows if row not in known]:
        model = load_model(str(teacher)).to(best_device()).eval()
        batches = make_batches(missing, len, _BATCH_TOKENS, random.Random(0))
        with torch.no_grad(), mixed_precision(model.device):
            for batch in tqdm(batches, f"labelling with {teacher.parent.name}", mininterval=2):
                for ids, logits in zip(batch, token_logits(model, batch)[0].cpu().numpy(), strict=True):
                    known[ids.tobytes()] = logits[: len(ids)]
        _save_cache(cache, known)
    return [
        read_heads(len(example.words), group, [known[window.token_ids.tobytes()] for window in group], HEADS)
        for example, group in zip(examples, windows, strict=True)
    ]


def blend(example: Example, readings: Sequence[Reading], weight: float) -> Example:
    """Move known targets towards the teachers' by `weight`, and fill in the unknown ones."""

    def mixed(labels: np.ndarray | float, logits: list) -> np.ndarray:
        taught = np.mean([sigmoid(each) for each in logits], axis=0)
        return np.where(np.isnan(labels), taught, (1 - weight) * labels + weight * taught)

    toxic = float(mixed(example.toxic, [np.max(reading.whether) for reading in readings]))  # type: ignore[arg-type]
    # "Where" is learnt given that the post is toxic.
    where = mixed(example.where, [reading.where for reading in readings]) if toxic >= 0.5 else example.where
    return replace(example, toxic=toxic, where=where)


def _load_cache(cache: Path) -> dict[bytes, np.ndarray]:
    if not cache.exists():
        return {}
    with np.load(cache) as saved:
        ids, logits = (np.split(saved[name], saved["ends"][:-1]) for name in ("ids", "logits"))
    return {row.tobytes(): values for row, values in zip(ids, logits, strict=True)}


def _save_cache(cache: Path, known: dict[bytes, np.ndarray]) -> None:
    ids, ends = np.frombuffer(b"".join(known), dtype=np.int64), np.cumsum([len(v) for v in known.values()])
    np.savez(cache, ids=ids, logits=np.concatenate(list(known.values())), ends=ends)
