"""Runs one ONNX graph on the chosen device, and on the CPU if that device fails."""

import logging
import threading
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import numpy as np

from unbarb.models.devices import PROVIDERS, choose_device, one_line, start_session

log = logging.getLogger(__name__)


class Session:
    """Safe to call from several threads at once. `device` is where the next run will happen."""

    def __init__(self, graph: Path, device: str = "auto", threads: int = 1) -> None:
        self._graph = graph
        self._threads = threads
        self._switching = threading.Lock()
        self._runner = self._start(choose_device(device))

    @property
    def device(self) -> str:
        return self._runner.device

    def run(self, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        runner = self._runner
        try:
            return runner.run(inputs)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            if runner.device == "cpu":
                raise
            return self._give_way(inputs, error)

    def _start(self, device: str) -> "_Runner":
        if device == "cpu":
            return _Runner(self._graph, device, self._threads)
        try:
            from unbarb.models.float_graph import derive_float_graph

            return _Runner(derive_float_graph(self._graph), device, self._threads)
        except Exception as error:
            # If the graph itself is at fault, this raises, and the device is not blamed.
            cpu = self._start("cpu")
            log.warning(
                "Using the CPU, because %s cannot load %s: %s", device, self._graph.name, one_line(error)
            )
            return cpu

    def _give_way(self, inputs: dict[str, np.ndarray], error: Exception) -> list[np.ndarray]:
        with self._switching:
            if self.device != "cpu":
                cpu = self._start("cpu")
                outputs = cpu.run(inputs)  # Inputs that fail here too are no reason to give up the GPU.
                log.warning("Using the CPU from now on, because %s failed: %s", self.device, one_line(error))
                self._runner = cpu
                return outputs
        return self._runner.run(inputs)


class _Runner:
    def __init__(self, graph: Path | bytes, device: str, threads: int) -> None:
        self.device = device
        self._session = start_session(graph, device, threads)
        self._turn: AbstractContextManager[object] = (
            nullcontext() if PROVIDERS[device].thread_safe else threading.Lock()
        )

    def run(self, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        with self._turn:
            return self._session.run(None, inputs)
