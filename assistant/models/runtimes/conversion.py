"""Turns a downloaded base into the block-quantised graph that `OnnxRuntime` runs.

The graph keeps no state. LoRA factors, the KV cache and the attention mask are inputs, and only
the new tokens' keys and values come out, so the cache is never copied.
"""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import onnx

from assistant.models.adapter import Matrix
from assistant.models.runtimes.calibration import Spread, calibration_file, load_calibration
from assistant.models.runtimes.embeddings import save_embeddings
from assistant.models.runtimes.graph import WEIGHTS_FILE, Graph
from assistant.models.runtimes.session import GRAPH_FILE
from assistant.models.runtimes.shape import Shape, read_shape
from assistant.models.runtimes.weights import EMBEDDINGS, HEAD, Weights

_HEAD_BITS = 8  # An error in the output head goes straight into the choice of word.


def convert_base(
    source: Path, target: Path, bits: int, calibration: str = "", rough_head: bool = False
) -> None:
    """`calibration` names the base whose shipped statistics to use. 8 bits need none.

    A `rough_head` has `bits` too, and only draws up a shortlist, which the runtime scores again
    with the embeddings. So it needs a base whose head is tied to those.
    """
    shape, stored = read_shape(source), Weights(source)
    spreads = load_calibration(calibration_file(calibration)) if calibration else {}

    def weight(name: str) -> Matrix:
        return np.asarray(stored.read(name).float())

    with (target / WEIGHTS_FILE).open("wb") as weights:
        graph = Graph(weights)
        _Llama(graph, shape, weight, bits, spreads).build(rough_head)
    (target / GRAPH_FILE).write_bytes(graph.serialise())
    save_embeddings(weight(EMBEDDINGS), target, fine=rough_head)
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(source / name, target / name)


class _Llama:
    def __init__(
        self,
        graph: Graph,
        shape: Shape,
        weight: Callable[[str], Matrix],
        bits: int,
        spreads: Mapping[str, Spread],
    ) -> None:
        self._graph, self._shape, self._weight = graph, shape, weight
        self._bits, self._spreads = bits, spreads
        self._cos = graph.input("cos", "new", 1, shape.head_width)
        self._sin = graph.input("sin", "new", 1, shape.head_width)
        self._bias = graph.input("bias", "queries", "all")
        self._old_and_new = graph.input("old_and_new", 2, kind=onnx.TensorProto.INT64)

    def build(self, rough_head: bool) -> None:
        graph = self._graph
        hidden = graph.input("embedded", "new", self._shape.width)
        for index in range(self._shape.layers):
            layer = f"model.layers.{index}"
            normed = self._norm(hidden, f"{layer}.input_layernorm")
            hidden = graph.op("Add", hidden, self._attention(normed, index))
            normed = self._norm(hidden, f"{layer}.post_attention_layernorm")
            hidden = graph.op("Add", hidden, self._feed_forward(normed, f"{layer}.mlp"))
        wanted = graph.input("wanted", "rows", kind=onnx.TensorProto.INT64)
        final = self._norm(graph.op("Gather", hidden, wanted), "model.norm")
        graph.output("logits", *self._linears(final, HEAD, bits=0 if rough_head else _HEAD_BITS))
        if rough_head:
            graph.output("final", final)

    def _attention(self, hidden: str, index: int) -> str:
        graph, shape, name = self._graph, self._shape, f"model.layers.{index}.self_attn"
        kv_heads, width = shape.kv_heads, shape.head_width
        projected = self._adapted(hidden, *(f"{name}.{letter}_proj" for letter in "qkv"))
        queries, keys, values = (graph.reshape(each, 0, -1, width) for each in projected)
        if shape.rotary[index]:
            queries, keys = self._rotated(queries), self._rotated(keys)
        graph.output(f"new_keys{index}", keys)
        graph.output(f"new_values{index}", values)
        old_keys = graph.input(f"keys{index}", "old", kv_heads, width)
        old_values = graph.input(f"values{index}", "old", kv_heads, width)

        # For each KV head, a row for each head of its group and each token.
        queries = graph.reshape(graph.op("Transpose", queries, perm=(1, 0, 2)), kv_heads, -1, width)
        products = (
            graph.by_head(queries, each, transB=1, alpha=width**-0.5) for each in (old_keys, keys)
        )
        scores = graph.op("Add", graph.op("Concat", *products, axis=-1), self._bias)
        old_shares, new_shares = graph.split(graph.op("Softmax", scores), self._old_and_new)
        mixed = graph.op(
            "Add", graph.by_head(old_shares, old_values), graph.by_head(new_shares, values)
        )
        mixed = graph.reshape(mixed, shape.heads, -1, width)
        joined = graph.reshape(graph.op("Transpose", mixed, perm=(1, 0, 2)), 0, -1)
        return self._adapted(joined, f"{name}.o_proj")[0]

    def _rotated(self, value: str) -> str:
        """Rotary positions. The first half of `sin` comes negated."""
        graph = self._graph
        halves = graph.constant(np.full(2, self._shape.head_width // 2, dtype=np.int64))
        swapped = graph.op("Concat", *reversed(graph.split(value, halves)), axis=-1)
        return graph.op(
            "Add", graph.op("Mul", value, self._cos), graph.op("Mul", swapped, self._sin)
        )

    def _adapted(self, value: str, *names: str) -> list[str]:
        graph, sizes, sums = self._graph, self._shape.adapted_layers(), []
        for name, plain in zip(names, self._linears(value, *names), strict=True):
            outputs, inputs = sizes[name]
            down = graph.input(f"{name}.down", inputs, f"{name}.rank")
            up = graph.input(f"{name}.up", f"{name}.rank", outputs)
            increment = graph.op("MatMul", graph.op("MatMul", value, down), up)
            sums.append(graph.op("Add", plain, increment))
        return sums

    def _feed_forward(self, hidden: str, name: str) -> str:
        graph = self._graph
        gate, up = self._linears(hidden, f"{name}.gate_proj", f"{name}.up_proj")
        gated = graph.op("Mul", graph.op("Mul", gate, graph.op("Sigmoid", gate)), up)
        return self._linears(gated, f"{name}.down_proj")[0]

    def _linears(self, value: str, *names: str, bits: int = 0) -> list[str]:
        weights = [self._weight(name) for name in names]
        return self._graph.linears(value, weights, bits or self._bits, self._spreads.get(names[0]))

    def _norm(self, value: str, name: str) -> str:
        scale = self._graph.constant(self._weight(name))
        return self._graph.op("RMSNormalization", value, scale, epsilon=self._shape.norm_epsilon)
