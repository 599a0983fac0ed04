import numpy as np
import onnx
import pytest

from tests.models.graphs import TAGGER, TOKENS, quantize, write_graph
from unbarb.models.devices import start_session
from unbarb.models.float_graph import INTEGER_OPERATORS, all_nodes, derive_float_graph
from unbarb.models.runtime import import_onnxruntime
from unbarb_training.export.quantize import quantize_in_blocks

FEATURES = {"x": np.random.default_rng(1).normal(size=(1, 6, 16)).astype(np.float32)}
BRANCHES = (
    """(float[1, n, 16] x, bool cached) => (float[1, n, 16] y) {
        h = MatMul(x, shared)
        y = If(cached) <
            then_branch = step () => (float[1, n, 16] a) { a = MatMul(h, shared) },
            else_branch = first () => (float[1, n, 16] b) { b = MatMul(x, other) }
        >
    }""",
    {"shared": (16, 16), "other": (16, 16)},
)
LOOKUP = (
    "(int64[1, n] ids) => (float[1, n, 4] y) { x = Gather(table, ids) y = MatMul(x, w) }",
    {"table": (10, 16), "w": (16, 4)},
)
TIED = (
    """(int64[1, n] ids) => (float[1, n, 10] y) {
        x = Gather(table, ids)
        turned = Transpose(table)
        y = MatMul(x, turned)
    }""",
    {"table": (10, 16)},
)
TWO_ACTIVATIONS = (
    """(float[1, n, 16] x) => (float[1, 16, 16] y) {
        h = MatMul(x, w)
        turned = Transpose<perm = [0, 2, 1]>(x)
        y = MatMul(turned, h)
    }""",
    {"w": (16, 16)},
)
ATTENTION = (
    """(float[1, n, 16] x) => (float[1, n, 16] y) {
        y = com.microsoft.Attention<num_heads = 2>(x, w, bias)
    }""",
    {"w": (16, 48), "bias": (48,)},
)


def operators(model):
    return {node.op_type for node in all_nodes(model.graph)}


def assert_derived_matches(original, int8, inputs):
    derived = derive_float_graph(int8)
    assert not operators(onnx.load_from_string(derived)) & {*INTEGER_OPERATORS, "DequantizeLinear"}
    expected, actual = (start_session(graph, "cpu").run(None, inputs)[0] for graph in (original, derived))
    # Rounding weights to seven bits costs a few percent; a misplaced scale costs far more.
    assert np.linalg.norm(actual - expected) < 0.06 * np.linalg.norm(expected)


@pytest.mark.parametrize("per_channel", [False, True])
@pytest.mark.parametrize(
    ("graph", "inputs", "holds"),
    [
        (TAGGER, TOKENS, "DequantizeLinear"),
        (BRANCHES, FEATURES | {"cached": np.array(True)}, "MatMulInteger"),
        (BRANCHES, FEATURES | {"cached": np.array(False)}, "MatMulInteger"),
        (ATTENTION, FEATURES, "QAttention"),
    ],
    ids=["tagger", "then-branch", "else-branch", "attention"],
)
def test_it_gives_the_answers_of_the_model_before_quantizing(tmp_path, graph, inputs, holds, per_channel):
    original = write_graph(tmp_path / "model.onnx", *graph)
    int8 = quantize(original, per_channel=per_channel)
    assert holds in operators(onnx.load(int8))
    assert_derived_matches(original, int8, inputs)


def test_it_undoes_quantizing_in_blocks(tmp_path):
    body = "(float[1, n, 48] x) => (float[1, n, 5] y) { y = MatMul(x, w) }"
    original = write_graph(tmp_path / "model.onnx", body, {"w": (48, 5)})
    quantize_in_blocks(original, tmp_path / "blocks.onnx")
    assert operators(onnx.load(tmp_path / "blocks.onnx")) == {"MatMulNBits"}
    inputs = {"x": np.random.default_rng(0).normal(size=(1, 6, 48)).astype(np.float32)}
    assert_derived_matches(original, tmp_path / "blocks.onnx", inputs)


@pytest.mark.parametrize(
    ("graph", "inputs"), [(TIED, TOKENS), (TWO_ACTIVATIONS, FEATURES)], ids=["tied", "both"]
)
def test_quantized_tensors_may_pass_through_other_operators(tmp_path, graph, inputs):
    original = write_graph(tmp_path / "model.onnx", *graph)
    assert_derived_matches(original, quantize(original, extra={"MatMulConstBOnly": False}), inputs)


def test_scales_may_be_folded_into_constants(tmp_path):
    original = write_graph(tmp_path / "model.onnx", *LOOKUP)
    onnxruntime = import_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(tmp_path / "fused.onnx")
    onnxruntime.InferenceSession(quantize(original, per_channel=True), options, ["CPUExecutionProvider"])
    assert "MatMulInteger" in operators(onnx.load(tmp_path / "fused.onnx"))
    assert_derived_matches(original, tmp_path / "fused.onnx", TOKENS)


def test_a_float_graph_is_unchanged(tmp_path):
    original = write_graph(tmp_path / "model.onnx", *TAGGER)
    assert onnx.load_from_string(derive_float_graph(original)) == onnx.load(original)


def test_an_integer_operator_with_no_float_form_is_named(tmp_path):
    body = "(float[2, 1, 2] x) => (float[2, 1, 1, 2] y) { y = com.microsoft.DynamicQuantizeLSTM(x) }"
    with pytest.raises(NotImplementedError, match="DynamicQuantizeLSTM"):
        derive_float_graph(write_graph(tmp_path / "model.onnx", body, {}))
