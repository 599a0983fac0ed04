"""Exports a transformer tagger with optimum, and fuses and quantizes its graph."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx

from unbarb.detect.network import BAG, GRAPH
from unbarb.detect.tagger import LEXICON, TOKENIZER
from unbarb.models.runtime import import_onnxruntime
from unbarb_training.export.quantize import quantize
from unbarb_training.export.stages import cut_into_stages, stage_file


def export_encoder(
    model: Any, model_folder: Path, output: Path, int8: bool, exit_layers: Sequence[int] = ()
) -> None:
    """Writes a detector bundle's graphs, tokenizer, lexicon and linear model."""
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        graph = Path(scratch) / GRAPH
        _export_graph(model.eval(), graph)
        stages = cut_into_stages(onnx.load(graph), exit_layers, model.config.hidden_size)
        for name, stage in zip([GRAPH, *map(stage_file, exit_layers)], stages, strict=True):
            onnx.save(stage, graph)
            (quantize if int8 else shutil.copyfile)(graph, output / name)
    (output / BAG).unlink(missing_ok=True)  # An earlier export's must not vote beside this network.
    for file in [TOKENIZER, LEXICON, *[BAG] * (model_folder / BAG).exists()]:
        shutil.copyfile(model_folder / file, output / file)


def _export_graph(model: Any, graph: Path) -> None:
    import_onnxruntime()
    from onnxruntime.transformers.fusion_options import FusionOptions
    from onnxruntime.transformers.optimizer import optimize_model
    from optimum.exporters.onnx import export
    from optimum.exporters.onnx.model_configs import BertOnnxConfig

    class UnpaddedConfig(BertOnnxConfig):
        """A run holds one window, so there is no padding to mask."""

        @property
        def inputs(self) -> dict[str, dict[int, str]]:
            return {"input_ids": {0: "batch_size", 1: "sequence_length"}}

    export(model, UnpaddedConfig(model.config, task="token-classification"), graph, opset=17)
    config = model.config
    fusions = FusionOptions("bert")
    fusions.enable_embed_layer_norm = False
    fusions.enable_skip_layer_norm = False  # On a CPU it is slower than its parts.
    heads, width = config.num_attention_heads, config.hidden_size
    fused = optimize_model(str(graph), "bert", heads, width, fusions, opt_level=0)
    fused.save_model_to_file(str(graph))
