"""Tiny float graphs of the shapes that exported models have, and their dynamic-int8 forms."""

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.parser import parse_model

from unbarb.models.runtime import import_onnxruntime

HEADER = '<ir_version: 8, opset_import: ["" : 17, "com.microsoft" : 1]>'
TOKENS = {"ids": np.array([[3, 1, 4, 1, 5, 9]])}

TAGGER = (
    """(int64[1, n] ids) => (float[1, n, 4] y) {
        rows = Gather(table, ids)
        x = Tanh(rows)
        h = MatMul(x, first)
        b = Add(h, bias)
        r = Relu(b)
        y = MatMul(r, last)
    }""",
    {"table": (10, 16), "first": (16, 32), "bias": (32,), "last": (32, 4)},
)


def write_graph(path, body, shapes):
    """Columns differ in size, so that a scale applied along the wrong axis shows."""
    rng = np.random.default_rng(0)
    model = parse_model(f"{HEADER} tiny {body}")
    for name, shape in shapes.items():
        weights = rng.normal(size=shape) * np.linspace(0.1, 0.5, shape[-1])
        model.graph.initializer.append(numpy_helper.from_array(weights.astype(np.float32), name))
    onnx.save(model, path)
    return path


def quantize(path, **options):
    import_onnxruntime()
    from onnxruntime.quantization import quantize_dynamic

    output = path.with_suffix(".int8.onnx")
    extra = {"EnableSubgraph": True, "DefaultTensorType": onnx.TensorProto.FLOAT}
    quantize_dynamic(
        path, output, reduce_range=True, extra_options=extra | options.pop("extra", {}), **options
    )
    return output
