"""Derives a float graph from a dynamic-int8 one, whose integer operators GPU providers hand back to the CPU.

Weights stay int8 in the result, behind arithmetic that ONNX Runtime folds into float constants as it loads.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import prod
from pathlib import Path

import onnx
from onnx import GraphProto, NodeProto, TensorProto, helper

_QUANTIZER = "DynamicQuantizeLinear"
# A graph in which one of these is left is refused, since a GPU would hand it back to the CPU.
INTEGER_OPERATORS = frozenset(
    [
        _QUANTIZER,
        "ConvInteger",
        "DynamicQuantizeLSTM",
        "DynamicQuantizeMatMul",
        "MatMulInteger",
        "MatMulIntegerToFloat",
        "MatMulNBits",
        "QAttention",
        "QEmbedLayerNormalization",
    ]
)


def derive_float_graph(path: Path) -> bytes:
    """A serialized model with the same inputs and outputs. A graph that is already float is unchanged."""
    model = onnx.load(path)
    _Rewriter(model.graph, ChainMap(), count()).rewrite()
    if left := INTEGER_OPERATORS.intersection(node.op_type for node in all_nodes(model.graph)):
        raise NotImplementedError(f"there is no float form of its {', '.join(sorted(left))} operators")
    return model.SerializeToString()


def all_nodes(graph: GraphProto) -> Iterator[NodeProto]:
    """With those inside If and Loop bodies."""
    for node in graph.node:
        yield node
        for subgraph in _subgraphs(node):
            yield from all_nodes(subgraph)


class _Rewriter:
    """Rewrites one graph in place. `outer` says where each name of the enclosing graphs comes from."""

    def __init__(
        self, graph: GraphProto, outer: ChainMap[str, NodeProto | TensorProto], serials: Iterator[int]
    ) -> None:
        self._graph = graph
        self._sources = outer.new_child({name: node for node in graph.node for name in node.output})
        self._sources.update({tensor.name: tensor for tensor in graph.initializer})
        self._serials = serials
        self._nodes: list[NodeProto] = []

    def rewrite(self) -> None:
        for node in self._graph.node:
            for subgraph in _subgraphs(node):
                _Rewriter(subgraph, self._sources, self._serials).rewrite()
            if not self._replace(node):
                self._nodes.append(node)
        nodes = _needed(self._nodes, [output.name for output in self._graph.output])
        rewritten = GraphProto(node=nodes)  # A copy, since some of the nodes live in the list being cleared.
        del self._graph.node[:]
        self._graph.node.extend(rewritten.node)
        del self._graph.value_info[:]  # It may give integer types to what is now float.
        used = {name for node in nodes for name in _names_read(node)}
        used.update(value.name for value in (*self._graph.input, *self._graph.output))
        for index in reversed(range(len(self._graph.initializer))):
            if self._graph.initializer[index].name not in used:
                del self._graph.initializer[index]

    def _replace(self, node: NodeProto) -> bool:
        """Emit the node's float equivalent, if it needs one. Integer nodes that fed it are dropped later."""
        match node.op_type:
            case "Mul":
                return self._replace_scaled_product(node)
            case "MatMulInteger":
                # For scales that are applied in some other way than `_replace_scaled_product` knows.
                a, b, zero_a, zero_b = _inputs(node, 4)
                self._emit("MatMul", [self._real(a, "", zero_a), self._real(b, "", zero_b)], node)
            case "DynamicQuantizeLinear":
                # For readers that are reached through another operator, such as Transpose.
                self._nodes += [
                    helper.make_node("Identity", node.input, node.output[:1]),
                    helper.make_node("Constant", [], node.output[1:2], value_float=1.0),
                    helper.make_node("Constant", [], node.output[2:3], value_float=0.0),
                ]
            case "DequantizeLinear" if not self._is_per_axis(node.input[1]):
                # After a Gather this converts only the rows looked up, so the embedding table stays int8.
                self._emit("Identity", [self._real(*_inputs(node, 3))], node)
            case "MatMulNBits":
                self._emit("MatMul", [node.input[0], self._unblocked(*node.input[1:3])], node)
            case "QAttention":
                x, weights, bias, scale_x, scale_w, mask, zero_x, zero_w, past = _inputs(node, 9)
                operands = self._operands([x, weights, zero_x, zero_w], [scale_x, scale_w])
                self._emit("Attention", [*operands, bias, mask, past], node, like=node)
            case _:
                return False
        return True

    def _replace_scaled_product(self, node: NodeProto) -> bool:
        """The quantizer writes a product as Mul(Cast(MatMulInteger(a, b)), Mul(scale of a, scale of b))."""
        cast, scales = self._producer(node.input[0], "Cast"), self._producer(node.input[1], "Mul")
        product = cast and self._producer(cast.input[0], "MatMulInteger")
        if product is None or scales is None:
            return False
        self._emit("MatMul", self._operands(_inputs(product, 4), list(scales.input)), node)
        return True

    def _operands(self, integers: Sequence[str], scales: Sequence[str]) -> list[str]:
        a, b, zero_a, zero_b = integers
        quantizer = self._producer(a, _QUANTIZER)
        scale_a, scale_b = reversed(scales) if quantizer and scales[1] == quantizer.output[1] else scales
        return [self._real(a, scale_a, zero_a), self._real(b, scale_b, zero_b)]

    def _real(self, quantized: str, scale: str, zero: str) -> str:
        """The name of the float tensor that `quantized` stands for. Per-channel scales are the columns'."""
        if quantizer := self._producer(quantized, _QUANTIZER):
            return quantizer.input[0]
        steps = self._compute("Cast", [quantized], to=TensorProto.FLOAT)
        if zero:
            steps = self._compute("Sub", [steps, self._compute("Cast", [zero], to=TensorProto.FLOAT)])
        return self._compute("Mul", [steps, scale]) if scale else steps

    def _unblocked(self, blocks: str, scales: str) -> str:
        """A matrix from its 8-bit blocks, which lie by column around a zero of 128."""
        zero = f"dequantized_{next(self._serials)}"
        self._nodes.append(helper.make_node("Constant", [], [zero], value_float=128.0))
        # Transposed, the blocks' scales lie along the last two axes.
        steps = self._compute("Transpose", [self._real(blocks, "", zero)])
        scaled = self._compute("Mul", [steps, self._compute("Transpose", [scales])])
        return self._compute("Transpose", [self._compute("Flatten", [self._compute("Transpose", [scaled])])])

    def _emit(
        self, operator: str, inputs: list[str], replaced: NodeProto, like: NodeProto | None = None
    ) -> None:
        node = helper.make_node(operator, inputs, replaced.output, replaced.name, domain=like and like.domain)
        node.attribute.extend(like.attribute if like else ())
        self._nodes.append(node)

    def _compute(self, operator: str, inputs: list[str], to: int | None = None) -> str:
        name = f"dequantized_{next(self._serials)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], name, to=to))
        return name

    def _producer(self, name: str, operator: str) -> NodeProto | None:
        source = self._sources.get(name)
        return source if isinstance(source, NodeProto) and source.op_type == operator else None

    def _is_per_axis(self, scale: str) -> bool:
        source = self._sources.get(scale)
        return isinstance(source, TensorProto) and prod(source.dims) > 1


def _inputs(node: NodeProto, length: int) -> list[str]:
    """An optional input that is left out has the empty name."""
    return [*node.input, *[""] * (length - len(node.input))]


def _subgraphs(node: NodeProto) -> list[GraphProto]:
    return [attribute.g for attribute in node.attribute if attribute.HasField("g")]


def _names_read(node: NodeProto) -> Iterator[str]:
    yield from node.input
    for subgraph in _subgraphs(node):
        yield from (output.name for output in subgraph.output)
        for inner in subgraph.node:
            yield from _names_read(inner)


def _needed(nodes: Sequence[NodeProto], outputs: Iterable[str]) -> list[NodeProto]:
    """The nodes that the outputs depend on. Optimizers do not always leave them in topological order."""
    producers = {name: index for index, node in enumerate(nodes) for name in node.output if name}
    needed: set[int] = set()
    wanted = list(outputs)
    while wanted:
        index = producers.get(wanted.pop())
        if index is not None and index not in needed:
            needed.add(index)
            wanted.extend(_names_read(nodes[index]))
    return [nodes[index] for index in sorted(needed)]
