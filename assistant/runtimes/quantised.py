"""The onnx runtime: a block-quantised base on the CPU, with no torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from assistant.runtimes.embeddings import Embeddings
from assistant.runtimes.runtime import Logits, Runtime
from assistant.runtimes.session import open_session
from assistant.runtimes.shape import read_shape
from assistant.styles.adapter import Factors, Matrix

_ROOM_STEP = 64  # slots


class OnnxRuntime(Runtime):
    def __init__(self, folder: Path) -> None:
        self._shape = shape = read_shape(folder)
        super().__init__(shape.adapted_layers())
        self._session = open_session(folder)
        self._embeddings = Embeddings(folder)
        self._frequencies = shape.rope_theta ** -np.arange(0, 1, 2 / shape.head_width)
        self._outputs = [
            "logits",
            *(f"new_{part}{layer}" for part in ("keys", "values") for layer in range(shape.layers)),
        ]
        self._keys, self._values = self._empty_cache(0)
        self._factors: dict[str, Matrix] = {}
        self._apply({})

    def _apply(self, layers: Mapping[str, Factors]) -> None:
        for name, (outputs, inputs) in self._layer_shapes.items():
            nothing = Factors(np.zeros((1, inputs), np.float32), np.zeros((outputs, 1), np.float32))
            factors = layers.get(name, nothing)
            self._factors[f"{name}.down"] = np.ascontiguousarray(factors.down.T)
            self._factors[f"{name}.up"] = np.ascontiguousarray(factors.up.T)

    def _forward(self, tokens: Sequence[int], slots: range, last: int) -> Logits:
        room = self._make_room(slots)
        bias = self.tree.attention_bias(slots)
        unused = np.full((len(slots), room - slots.start), -np.inf, dtype=np.float32)
        angles = self.tree.positions(slots)[:, None, None] * self._frequencies
        cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
        inputs = {
            "embedded": self._embeddings.look_up(tokens),
            "cos": np.concatenate([cos, cos], axis=-1),
            "sin": np.concatenate([-sin, sin], axis=-1),
            "bias": np.hstack([bias[:, : slots.start], unused, bias[:, slots.start :]]),
            "old_and_new": np.array([room, len(slots)], dtype=np.int64),
            "wanted": np.arange(len(slots) - last, len(slots), dtype=np.int64),
            **{f"keys{layer}": keys for layer, keys in enumerate(self._keys)},
            **{f"values{layer}": values for layer, values in enumerate(self._values)},
            **self._factors,
        }
        logits, *new = self._session.run(self._outputs, inputs)
        self._keys[..., slots.start : slots.stop] = new[: self._shape.layers]
        self._values[..., slots.start : slots.stop, :] = new[self._shape.layers :]
        return np.asarray(logits)

    def _make_room(self, slots: range) -> int:
        """Size the cache by the tree alone. It shrinks too, since its size sets the order of
        sums, and a text must give the same logits whatever was rewritten before it."""
        room = -(-slots.stop // _ROOM_STEP) * _ROOM_STEP
        if room != self._keys.shape[-1]:
            keys, values = self._empty_cache(room)
            keys[..., : slots.start] = self._keys[..., : slots.start]
            values[..., : slots.start, :] = self._values[..., : slots.start, :]
            self._keys, self._values = keys, values
        return room

    def _empty_cache(self, room: int) -> tuple[Matrix, Matrix]:
        heads, width = (self._shape.layers, self._shape.kv_heads, 1), self._shape.head_width
        return (
            np.zeros((*heads, width, room), np.float32),
            np.zeros((*heads, room, width), np.float32),
        )
