"""Runs a tagger's graphs on one window. A plainly civil window leaves after the first layers, or before."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from unbarb.detect.bag import Bag
from unbarb.detect.heads import soft_maxima, verdict_columns
from unbarb.detect.results import CATEGORIES
from unbarb.detect.settings import TaggerSettings
from unbarb.models.bundle import Bundle
from unbarb.models.session import Session
from unbarb.stopping import check

GRAPH, BAG = "model.onnx", "bag.npz"
# The logit of every word in a window that left early, since only the last layer has learnt to mark words.
_UNMARKED = -3.0


class Stage(NamedTuple):
    logits: np.ndarray  # for each token and column
    verdict: float


class Network:
    def __init__(self, bundle: Bundle, device: str) -> None:
        settings = bundle.read_settings(TaggerSettings)
        self._heads = settings.heads
        self._exits = settings.exits
        self._passage = settings.passage
        following = [exit.then for exit in settings.exits]
        self._bag_is_a_stage = following[:1] == [GRAPH]
        self._sessions = [Session(bundle.file(graph), device) for graph in dict.fromkeys([GRAPH, *following])]
        self._bag = Bag.load(bundle.file(BAG)) if BAG in bundle.checksums or self._bag_is_a_stage else None

    @property
    def device(self) -> str:
        devices = [session.device for session in self._sessions]
        return "cpu" if "cpu" in devices else devices[0]

    def run(self, token_ids: np.ndarray, mark_civil: bool) -> np.ndarray:
        """Logits for each token. `mark_civil` asks for a civil window's words too, and changes no verdict."""
        stages = self.stages(token_ids)
        for exit in self._exits:
            early = next(stages)
            if early.verdict < exit.civil_below:
                logits = list(stages)[-1].logits if mark_civil else np.full_like(early.logits, _UNMARKED)
                settled = verdict_columns(self._heads)
                logits[:, settled] = early.logits[:, settled] + exit.shifts
                return logits
        return next(stages).logits

    def stages(self, token_ids: np.ndarray) -> Iterator[Stage]:
        """One window a run: in a batch, dynamic quantization makes scores depend on batch-mates."""
        column = self._heads.get("post", 0)
        share, vote = (self._bag.share, self._vote(self._bag, token_ids)) if self._bag else (0.0, 0.0)
        if self._bag_is_a_stage:
            columns = max(self._heads.values()) + len(CATEGORIES)
            yield Stage(np.full((len(token_ids), columns), vote, np.float32), vote)
        inputs = {"input_ids": token_ids[None]}
        for session in self._sessions:
            check()
            outputs = session.run(inputs)
            logits = outputs[0][0]
            verdict = float(soft_maxima(logits[:, column]))
            shift = share * (vote - verdict)
            logits[:, column] += shift  # Their soft maximum moves by as much.
            yield Stage(logits, verdict + shift)
            inputs = {"hidden": outputs[-1]}

    def _vote(self, bag: Bag, token_ids: np.ndarray) -> float:
        whole = bag.logit(token_ids)
        if not (passage := self._passage):
            return whole
        return max(whole, min(bag.worst_passage(token_ids, passage.tokens) - passage.margin, passage.at_most))
