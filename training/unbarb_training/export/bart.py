"""Exports BART as an encoder graph, a decoder graph and one int8 embedding table."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from unbarb.models.bundle import write_manifest
from unbarb.rephrase.generators.bart.choosing import Choosing
from unbarb.rephrase.generators.bart.model import DECODER, EMBEDDINGS, ENCODER
from unbarb.rephrase.generators.bart.sentence import INSERTIONS
from unbarb.rephrase.generators.bart.tokens import TOKENIZER
from unbarb.rephrase.judge import Limits
from unbarb_training.export.quantize import quantize_in_blocks
from unbarb_training.systems.bart.network import Network

# BART tells a threat from talk of harm better than the detector does, which so refuses only plain cases.
_LIMITS = Limits(harm=0.6, marked_threat=0.6)


class _Half(torch.nn.Module):
    """The exporter traces `forward` alone."""

    def __init__(self, network: Network, method: str) -> None:
        super().__init__()
        self.network, self.method = network, method

    def forward(self, *inputs: torch.Tensor) -> Any:
        return getattr(self.network, self.method)(*inputs)


def export_bart(model: Path, output: Path, name: str, int8: bool = True) -> None:
    network = Network.load(model).eval()
    output.mkdir(parents=True, exist_ok=True)
    _export_graph(_Half(network, "encode"), ["embedded"], ["encoded", "logits"], output / ENCODER, int8)
    _export_graph(_Half(network, "decode"), ["embedded", "states"], ["hidden"], output / DECODER, int8)
    table = network.table.detach().numpy()
    scales = np.abs(table).max(axis=1).clip(min=1e-6) / np.float32(127)
    np.savez(output / EMBEDDINGS, rows=np.round(table / scales[:, None]).astype(np.int8), scales=scales)
    for file in (TOKENIZER, INSERTIONS):
        shutil.copyfile(model / file, output / file)
    settings = {"generator": "bart", "choosing": asdict(Choosing()), "limits": asdict(_LIMITS)}
    write_manifest(output, "rephraser", name, settings)


def _export_graph(
    half: _Half, inputs: Sequence[str], outputs: Sequence[str], target: Path, int8: bool
) -> None:
    width = half.network.table.shape[1]
    examples = tuple(torch.zeros(1, 5 + index, width) for index in range(len(inputs)))
    with tempfile.TemporaryDirectory() as scratch:
        graph = Path(scratch) / target.name
        torch.onnx.export(
            half.eval(),
            examples,
            graph,
            input_names=inputs,
            output_names=outputs,
            dynamic_axes={name: {1: f"{name}_length"} for name in (*inputs, *outputs)},
            opset_version=17,
            dynamo=False,
        )
        (quantize_in_blocks if int8 else shutil.copyfile)(graph, target)
