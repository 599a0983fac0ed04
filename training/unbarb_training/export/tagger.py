"""Exports a tagger with optimum, fuses and quantizes its graph, and sets its thresholds."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from unbarb.detect.tagger import GRAPH, LEXICON, TOKENIZER
from unbarb.models.bundle import write_manifest
from unbarb.models.runtime import import_onnxruntime
from unbarb_training.data.corpus import Corpus
from unbarb_training.export.quantize import quantize
from unbarb_training.export.tuning import UNTUNED, tune
from unbarb_training.systems.tagger import HEADS, WINDOW, load_model


def export_tagger(model: Path, output: Path, name: str, corpus: Corpus, int8: bool = True) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        graph = Path(scratch) / GRAPH
        _export_graph(load_model(str(model)).eval(), graph)
        (quantize if int8 else shutil.copyfile)(graph, output / GRAPH)
    for file in (TOKENIZER, LEXICON):
        shutil.copyfile(model / file, output / file)
    settings = {"heads": HEADS, "window": WINDOW, **UNTUNED}
    write_manifest(output, "detector", name, settings)
    write_manifest(output, "detector", name, {**settings, **tune(output, corpus)})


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
