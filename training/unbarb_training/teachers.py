"""Distillation: an ensemble of earlier runs labels unlabelled posts, and softens the labels of the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from unbarb.detect.detector import usable_cores
from unbarb.detect.heads import Reading, read_heads, sigmoid
from unbarb.detect.network import GRAPH
from unbarb.models.session import Session
from unbarb_training.data.examples import ABUSE, KINDS, WHERE, Example
from unbarb_training.export.encoder import export_encoder
from unbarb_training.systems.tagger import HEADS, load_model, window_reader

_BATCH_TOKENS = 400
_ABUSIVE = 0.3


def read_with(teacher: Path, examples: Sequence[Example], cache: Path) -> list[Reading]:
    """The teacher's logits for each example. They are kept in `cache`, so that a resumed run is quick."""
    reader = window_reader(teacher)
    windows = [reader.windows(example.words) for example in examples]
    rows = dict.fromkeys(window.token_ids.tobytes() for group in windows for window in group)
    known = _load_cache(cache)
    if batches := list(_unpadded_batches(row for row in rows if row not in known)):
        session = _quantized(teacher)
        with ThreadPoolExecutor(usable_cores()) as pool:
            outputs = pool.map(lambda batch: session.run({"input_ids": batch})[0], batches)
            for batch, logits in zip(tqdm(batches, cache.stem, mininterval=2), outputs, strict=True):
                known.update(zip((ids.tobytes() for ids in batch), logits, strict=True))
        _save_cache(cache, known)
    return [
        read_heads(len(example.words), group, [known[window.token_ids.tobytes()] for window in group], HEADS)
        for example, group in zip(examples, windows, strict=True)
    ]


def blend(example: Example, readings: Sequence[Reading], weight: float, temperature: float) -> Example:
    """Move known targets towards the teachers' by `weight`, and fill in the unknown ones."""

    def taught(head: str, temperature: float = 1.0) -> np.ndarray:
        return np.mean([sigmoid(getattr(reading, head) / temperature) for reading in readings], axis=0)

    def mixed(labels: np.ndarray | float, teaching: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(labels), teaching, (1 - weight) * labels + weight * teaching)

    toxic = float(mixed(example.toxic, taught("whether", temperature).max()))
    targets = example.word_targets.copy()
    if toxic >= 0.5:  # A word's heads are learnt given that the post is toxic.
        targets[:, WHERE] = mixed(targets[:, WHERE], taught("where"))
        targets[:, ABUSE] = mixed(targets[:, ABUSE], taught("abuse"))
        abusive = targets[:, ABUSE] >= _ABUSIVE
        targets[abusive, KINDS] = mixed(targets[:, KINDS], taught("word_categories"))[abusive]
    categories = mixed(example.categories, taught("categories", temperature))
    return replace(example, toxic=toxic, categories=categories, word_targets=targets)


def _quantized(teacher: Path) -> Session:
    """On a CPU, the int8 graph labels about twice as fast as torch does."""
    graph = teacher.with_name("int8") / GRAPH
    if not graph.exists():
        export_encoder(load_model(str(teacher)), teacher, graph.parent, int8=True)
    return Session(graph)


def _unpadded_batches(rows: Iterable[bytes]) -> Iterator[np.ndarray]:
    by_length = defaultdict(list)
    for row in rows:
        by_length[len(row)].append(np.frombuffer(row, dtype=np.int64))
    for group in by_length.values():
        size = max(1, _BATCH_TOKENS // len(group[0]))
        yield from (np.stack(group[first : first + size]) for first in range(0, len(group), size))


def _load_cache(cache: Path) -> dict[bytes, np.ndarray]:
    if not cache.exists():
        return {}
    with np.load(cache) as saved:
        ids, logits = (np.split(saved[name], saved["ends"][:-1]) for name in ("ids", "logits"))
    return {row.tobytes(): values for row, values in zip(ids, logits, strict=True)}


def _save_cache(cache: Path, known: dict[bytes, np.ndarray]) -> None:
    ids, ends = np.frombuffer(b"".join(known), dtype=np.int64), np.cumsum([len(v) for v in known.values()])
    np.savez(cache, ids=ids, logits=np.concatenate(list(known.values())), ends=ends)
