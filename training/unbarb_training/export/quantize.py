"""Int8 quantization: dynamic, which is the faster, or in blocks, which is the more exact."""

from math import gcd
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from unbarb.models.runtime import import_onnxruntime

_BLOCK = 256
_INT8_ARITHMETIC = 4


def quantize(source: Path, target: Path) -> None:
    import_onnxruntime()
    from onnxruntime.quantization import QuantType, quantize_dynamic

    quantize_dynamic(
        source,
        target,
        weight_type=QuantType.QInt8,
        per_channel=True,
        # Seven-bit weights cannot saturate the 16-bit sums of x86 CPUs without VNNI.
        reduce_range=True,
        extra_options={"EnableSubgraph": True, "DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def quantize_in_blocks(source: Path, target: Path) -> None:
    """BART's states have a few huge values. With one scale for them all, one rewrite in ten gets worse."""
    model = onnx.load(source)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type != "MatMul" or (tensor := tensors.get(node.input[1])) is None:
            continue
        rows, columns = tensor.dims
        size = gcd(rows, _BLOCK)
        blocks = numpy_helper.to_array(tensor).T.reshape(columns, rows // size, size)
        scales = np.abs(blocks).max(axis=2).clip(min=1e-9) / np.float32(127)
        steps = (np.round(blocks / scales[..., None]) + 128).astype(np.uint8)
        tensor.CopyFrom(numpy_helper.from_array(steps, tensor.name))
        model.graph.initializer.append(numpy_helper.from_array(scales, f"{tensor.name}_scales"))
        node.op_type, node.domain = "MatMulNBits", "com.microsoft"
        node.input.append(f"{tensor.name}_scales")
        shape = {"K": rows, "N": columns, "bits": 8, "block_size": size, "accuracy_level": _INT8_ARITHMETIC}
        node.attribute.extend(helper.make_attribute(*pair) for pair in shape.items())
    if all(opset.domain != "com.microsoft" for opset in model.opset_import):
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    onnx.save(model, target)
