"""Turns a downloaded base into the block-quantised graph that `OnnxRuntime` runs.

The graph keeps no state. LoRA factors, the KV cache and the attention mask are inputs, and only
the new tokens' keys and values come out, so the cache is never copied.
"""

import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
from safetensors import safe_open

from assistant.runtimes.embeddings import save_embeddings
from assistant.runtimes.graph import WEIGHTS_FILE, Graph
from assistant.runtimes.session import GRAPH_FILE
from assistant.runtimes.shape import Shape, read_shape
from assistant.styles.adapter import Matrix

_HEAD_BITS = 8  # An error in the output head goes straight into the choice of word.
_EMBEDDINGS = "model.embed_tokens"


def convert_base(source: Path, target: Path, bits: int) -> None:
    shape = read_shape(source)

    def weight(name: str) -> Matrix:
        # Opened anew for each tensor, so that the pages already read are given back.
        with safe_open(source / "model.safetensors", framework="pt") as file:
            stored = file.keys()
            if name == "lm_head" and "lm_head.weight" not in stored:
                name = _EMBEDDINGS
            return np.asarray(file.get_tensor(f"{name}.weight").float())

    with (target / WEIGHTS_FILE).open("wb") as weights:
        graph = Graph(weights)
        _Llama(graph, shape, weight, bits).build()
    (target / GRAPH_FILE).write_bytes(graph.serialise())
    save_embeddings(weight(_EMBEDDINGS), target)
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(source / name, target / name)


class _Llama:
    def __init__(
        self, graph: Graph, shape: Shape, weight: Callable[[str], Matrix], bits: int
    ) -> None:
        self._graph, self._shape, self._weight, self._bits = graph, shape, weight, bits
        self._cos = graph.input("cos", "new", 1, shape.head_width)
        self._sin = graph.input("sin", "new", 1, shape.head_width)
        self._bias = graph.input("bias", "new", "all")
        self._old_and_new = graph.input("old_and_new", 2, kind=onnx.TensorProto.INT64)

    def build(self) -> None:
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
        graph.output("logits", graph.linear(final, self._weight("lm_head"), _HEAD_BITS))

    def _attention(self, hidden: str, index: int) -> str:
        graph, shape, name = self._graph, self._shape, f"model.layers.{index}.self_attn"
        kv_heads, width = shape.kv_heads, shape.head_width

        def heads(projection: str, *order: int) -> str:
            """Axes before `order` is applied: token, KV head, head within its group, width."""
            value = graph.reshape(self._adapted(hidden, f"{name}.{projection}"), 0, -1, width)
            if projection != "v_proj":
                value = self._rotated(value)
            return graph.op("Transpose", graph.reshape(value, 0, kv_heads, -1, width), perm=order)

        queries = heads("q_proj", 1, 2, 0, 3)
        keys, values = heads("k_proj", 1, 2, 3, 0), heads("v_proj", 1, 2, 0, 3)
        graph.output(f"new_keys{index}", keys)
        graph.output(f"new_values{index}", values)
        old_keys = graph.input(f"keys{index}", kv_heads, 1, width, "old")
        old_values = graph.input(f"values{index}", kv_heads, 1, "old", width)

        products = (graph.op("MatMul", queries, k) for k in (old_keys, keys))
        scale = graph.constant(np.array(width**-0.5, dtype=np.float32))
        scores = graph.op("Mul", graph.op("Concat", *products, axis=-1), scale)
        shares = graph.op("Softmax", graph.op("Add", scores, self._bias), axis=-1)
        old_shares, new_shares = graph.split(shares, self._old_and_new)
        mixed = graph.op(
            "Add",
            graph.op("MatMul", old_shares, old_values),
            graph.op("MatMul", new_shares, values),
        )
        joined = graph.reshape(graph.op("Transpose", mixed, perm=(2, 0, 1, 3)), 0, -1)
        return self._adapted(joined, f"{name}.o_proj")

    def _rotated(self, value: str) -> str:
        """Rotary positions. The first half of `sin` comes negated."""
        graph = self._graph
        halves = graph.constant(np.full(2, self._shape.head_width // 2, dtype=np.int64))
        swapped = graph.op("Concat", *reversed(graph.split(value, halves)), axis=-1)
        return graph.op(
            "Add", graph.op("Mul", value, self._cos), graph.op("Mul", swapped, self._sin)
        )

    def _adapted(self, value: str, name: str) -> str:
        graph, weight = self._graph, self._weight(name)
        down = graph.input(f"{name}.down", weight.shape[1], f"{name}.rank")
        up = graph.input(f"{name}.up", f"{name}.rank", weight.shape[0])
        increment = graph.op("MatMul", graph.op("MatMul", value, down), up)
        return graph.op("Add", graph.linear(value, weight, self._bits), increment)

    def _feed_forward(self, hidden: str, name: str) -> str:
        graph = self._graph
        gate = graph.linear(hidden, self._weight(f"{name}.gate_proj"), self._bits)
        up = graph.linear(hidden, self._weight(f"{name}.up_proj"), self._bits)
        gated = graph.op("Mul", graph.op("Mul", gate, graph.op("Sigmoid", gate)), up)
        return graph.linear(gated, self._weight(f"{name}.down_proj"), self._bits)

    def _norm(self, value: str, name: str) -> str:
        scale = self._graph.constant(self._weight(name))
        return self._graph.op("RMSNormalization", value, scale, epsilon=self._shape.norm_epsilon)
