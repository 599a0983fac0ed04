"""Runs BART's two graphs. Its embedding table is stored once, outside them, and read here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from unbarb import stopping
from unbarb.detect.heads import sigmoid, soft_maxima
from unbarb.models.bundle import Bundle
from unbarb.models.session import Session
from unbarb.rephrase.generators.bart.tokens import (
    CHANGE,
    DECODER_START,
    DROP,
    EDITED,
    HARM,
    Window,
    seen_by_decoder,
)

ENCODER, DECODER, EMBEDDINGS = "encoder.onnx", "decoder.onnx", "embeddings.npz"


class Verdict(NamedTuple):
    """What the encoder makes of one sentence."""

    change: float
    drop: float  # given that it changes
    harm: float  # of its whole window
    edited: np.ndarray  # for each token, the logit that a rewrite changes it
    states: np.ndarray


class Bart:
    def __init__(self, bundle: Bundle, device: str) -> None:
        self._encoder = Session(bundle.file(ENCODER), device)
        self._decoder = Session(bundle.file(DECODER), device)
        with np.load(bundle.file(EMBEDDINGS)) as table:
            self._rows, self._scales = table["rows"], table["scales"]

    def embed(self, token_ids: Iterable[int]) -> np.ndarray:
        chosen = list(token_ids)
        return self._rows[chosen] * self._scales[chosen, None]

    def read(self, window: Window) -> dict[int, Verdict]:
        stopping.check()
        (states,), (logits,) = self._encoder.run({"embedded": self.embed(window.token_ids)[None]})
        harm = _chance(logits[:, HARM])
        return {
            index: Verdict(
                _chance(logits[place, CHANGE]),
                float(sigmoid(logits[place, DROP].mean())),
                harm,
                logits[place, EDITED],
                states[None, seen_by_decoder(place, len(states))],
            )
            for index, place in window.places.items()
        }

    def predict(self, verdict: Verdict, output: Sequence[int], table: np.ndarray) -> np.ndarray:
        """For each beginning of `output`, from the empty one, the log-probability of each row of `table`.

        The graph multiplies by the table, since NumPy would spin a thread on every core to do it.
        """
        stopping.check()
        embedded = self.embed([*DECODER_START, *output])[None]
        (chances,) = self._decoder.run({"embedded": embedded, "states": verdict.states, "table": table})
        return chances[0, len(DECODER_START) - 1 :]


def _chance(logits: np.ndarray) -> float:
    """From a soft maximum, so that one rude word counts as much in a long sentence as in a short one."""
    return float(sigmoid(soft_maxima(logits)))
