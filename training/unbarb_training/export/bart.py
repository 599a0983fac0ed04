"""Exports BART as an encoder graph, a decoder graph and one int8 embedding table."""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from unbarb.models.bundle import open_bundle, update_settings, write_manifest
from unbarb.rephrase.generators.bart.model import DECODER, EMBEDDINGS, ENCODER
from unbarb.rephrase.generators.bart.sentence import INSERTIONS
from unbarb.rephrase.generators.bart.tokens import TOKENIZER
from unbarb.rephrase.judge import Limits
from unbarb_training.data.corpus import Corpus
from unbarb_training.export.choosing import fit_choosing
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


def export_bart(model: Path, output: Path, name: str, corpus: Corpus, int8: bool = True) -> None:
    network = Network.load(model).eval()
    output.mkdir(parents=True, exist_ok=True)
    table = network.table.detach().numpy()
    width = table.shape[1]
    reading = {"embedded": (1, 5, width)}
    writing = reading | {"states": (1, 6, width), "table": (7, width)}
    _export_graph(_Half(network, "encode"), reading, ["encoded", "logits"], output / ENCODER, int8)
    _export_graph(_Half(network, "predict"), writing, ["chances"], output / DECODER, int8)
    scales = np.abs(table).max(axis=1).clip(min=1e-6) / np.float32(127)
    rows = np.round(table / scales[:, None]).astype(np.int8)
    np.savez(output / EMBEDDINGS, rows=rows, scales=scales)
    for file in (TOKENIZER, INSERTIONS):
        shutil.copyfile(model / file, output / file)
    write_manifest(output, "rephraser", name, {"generator": "bart", "limits": asdict(_LIMITS)})
    update_settings(output, {"choosing": asdict(fit_choosing(open_bundle(output), corpus))})


def _export_graph(
    half: _Half, inputs: Mapping[str, tuple[int, ...]], outputs: Sequence[str], target: Path, int8: bool
) -> None:
    """`inputs` gives an example of each one's shape, whose last axis but one may have any length."""
    lengths = {name: {len(shape) - 2: f"{name}_length"} for name, shape in inputs.items()}
    with tempfile.TemporaryDirectory() as scratch:
        graph = Path(scratch) / target.name
        torch.onnx.export(
            half.eval(),
            tuple(map(torch.zeros, inputs.values())),
            graph,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=lengths,
            opset_version=17,
            dynamo=False,
        )
        (quantize_in_blocks if int8 else shutil.copyfile)(graph, target)
