"""Writes an ONNX graph node by node, streaming its weights to a file beside it."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from assistant.models.adapter import Matrix
from assistant.models.runtimes.basis import basis_for
from assistant.models.runtimes.blocks import BLOCK, quantise_blocks
from assistant.models.runtimes.calibration import Spread

WEIGHTS_FILE = "weights.bin"
_ALIGNMENT = 65536  # bytes; Windows maps files at no finer grain
_INT8_ACTIVATIONS = 4  # MatMulNBits' accuracy_level
_CONTRIB = "com.microsoft"


class Graph:
    """Values are named by strings, which each method takes and gives."""

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._graph = onnx.GraphProto(name="inkshift")
        self._constants: dict[tuple[object, ...], str] = {}

    def input(self, name: str, *shape: int | str, kind: int = onnx.TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self._node(kind, inputs, 1, **attributes)[0]

    def split(self, value: str, sizes: str) -> list[str]:
        """Two parts along the last axis."""
        return self._node("Split", [value, sizes], 2, axis=-1)

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(np.array(shape, dtype=np.int64)))

    def constant(self, array: NDArray[Any]) -> str:
        key = array.dtype, array.shape, array.tobytes()
        if key not in self._constants:
            self._constants[key] = name = f"constant{len(self._graph.initializer)}"
            self._graph.initializer.append(numpy_helper.from_array(array, name))
        return self._constants[key]

    def by_head(self, left: str, right: str, **attributes: Any) -> str:
        """A product for each head, where `right` is (tokens, heads, width) and is not copied."""
        return self.op("FusedMatMul", left, right, domain=_CONTRIB, transBatchB=1, **attributes)

    def linears(
        self, value: str, weights: Sequence[Matrix], bits: int, spread: Spread | None
    ) -> list[str]:
        """`value @ weight.T` for each weight, quantised. `spread` is that of `value`."""
        basis = basis_for(weights, spread)
        if spread:
            value = self.op("Sub", value, self.constant(basis.mean))
        value = self.op("Mul", value, self.constant(1 / basis.scales))
        value = self.op(
            "MatMul", self.reshape(value, -1, len(basis.turn)), self.constant(basis.turn)
        )
        value = self.reshape(value, -1, len(basis.scales))
        return [self._linear(value, basis.weight(w), basis.bias(w), bits) for w in weights]

    def serialise(self) -> bytes:
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid(_CONTRIB, 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=11)
        return bytes(model.SerializeToString())

    def _linear(self, value: str, weight: Matrix, bias: Matrix, bits: int) -> str:
        codes, scales = quantise_blocks(weight, bits)
        return self.op(
            "MatMulNBits",
            value,
            self._stored(codes),
            self._stored(scales),
            "",  # no zero points
            "",  # and no reordering
            self.constant(bias),
            domain=_CONTRIB,
            N=weight.shape[0],
            K=weight.shape[1],
            bits=bits,
            block_size=BLOCK,
            accuracy_level=_INT8_ACTIVATIONS,
        )

    def _node(self, kind: str, inputs: Sequence[str], count: int, **attributes: Any) -> list[str]:
        outputs = [f"{kind}{len(self._graph.node)}_{index}" for index in range(count)]
        self._graph.node.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def _stored(self, array: NDArray[Any]) -> str:
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        tensor = self._graph.initializer.add(
            name=f"weight{len(self._graph.initializer)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
        )
        place = {"location": WEIGHTS_FILE, "offset": self._weights.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(array.tobytes())
        return str(tensor.name)
