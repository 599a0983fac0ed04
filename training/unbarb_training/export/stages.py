"""Cuts an encoder's graph after some layers. Each stage ends in the model's head, so it may be the last."""

from collections.abc import Sequence
from itertools import pairwise

import onnx
from onnx import ModelProto, TensorProto, helper
from onnx.utils import Extractor


def stage_file(layer: int) -> str:
    return f"after-layer-{layer}.onnx"


def cut_into_stages(model: ModelProto, exit_layers: Sequence[int], width: int) -> list[ModelProto]:
    """Each gives `logits`. All but the last also give the states that the next takes as `hidden`."""
    if not exit_layers:
        return [model]
    # One normalisation follows the embeddings, and each layer has two.
    states = [node.output[0] for node in model.graph.node if node.op_type == "LayerNormalization"][::2]
    del model.graph.value_info[:]
    model.graph.value_info.extend(
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch_size", "sequence_length", width])
        for name in states
    )
    extractor = Extractor(model)
    head = extractor.extract_model(states[-1:], ["logits"])
    cuts = ["input_ids", *(states[layer] for layer in exit_layers)]
    stages = [
        onnx.compose.merge_models(
            extractor.extract_model([start], [end]), head, [(end, states[-1])], outputs=["logits", end]
        )
        for start, end in pairwise(cuts)
    ]
    stages.append(extractor.extract_model(cuts[-1:], ["logits"]))
    for stage in stages:
        stage.graph.output.sort(key=lambda output: output.name != "logits")
    for stage, start in zip(stages[1:], cuts[1:], strict=True):
        _rename_input(stage, start)
    return stages


def _rename_input(stage: ModelProto, name: str) -> None:
    stage.graph.input[0].name = "hidden"
    for node in stage.graph.node:
        node.input[:] = ["hidden" if each == name else each for each in node.input]
