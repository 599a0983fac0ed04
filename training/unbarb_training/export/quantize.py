"""Dynamic int8 quantization."""

from pathlib import Path

from unbarb.models.runtime import import_onnxruntime


def quantize(source: Path, target: Path) -> None:
    import_onnxruntime()
    import onnx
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
