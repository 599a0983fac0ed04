"""Exports a transformer tagger with optimum, and fuses and quantizes its graph."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from unbarb.detect.tagger import GRAPH, LEXICON, TOKENIZER
from unbarb.models.runtime import import_onnxruntime
from unbarb_training.export.quantize import quantize


def export_encoder(model: Any, model_folder: Path, output: Path, int8: bool) -> None:
    """Writes every file of a detector bundle but its manifest."""
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        graph = Path(scratch) / GRAPH
        _export_graph(model.eval(), graph)
        (quantize if int8 else shutil.copyfile)(graph, output / GRAPH)
    for file in (TOKENIZER, LEXICON):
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
