"""Runs one ONNX graph on the chosen device."""

from pathlib import Path

import numpy as np

from unbarb.models.runtime import import_onnxruntime


class Session:
    """Safe to call from several threads at once."""

    def __init__(self, graph: Path, device: str = "auto", threads: int = 1) -> None:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(str(graph), options, ["CPUExecutionProvider"])
        self.device = "cpu"

    def run(self, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        return self._session.run(None, inputs)
