"""The onnx runtime: a block-quantised base on the CPU, with no torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from assistant.models.adapter import Factors, Matrix
from assistant.models.runtimes.embeddings import Embeddings
from assistant.models.runtimes.runtime import Logits, Runtime, room_for
from assistant.models.runtimes.session import open_session
from assistant.models.runtimes.shape import read_shape

_SHORTLIST = 12  # tokens at each place whose rough logits are replaced


class OnnxRuntime(Runtime):
    def __init__(self, folder: Path) -> None:
        self._shape = shape = read_shape(folder)
        super().__init__(shape.adapted_layers())
        # Optimising would only delay the start, and fresh memory would slow each pass.
        self._session = open_session(folder, optimise=False, keeps_memory=True)
        self._embeddings = Embeddings(folder)
        self._frequencies = shape.rope_theta ** -np.arange(0, 1, 2 / shape.head_width)
        parts = [f"{part}{at}" for at in range(shape.layers) for part in ("keys", "values")]
        self._outputs = ["logits", *(f"new_{part}" for part in parts)]
        self._has_rough_head = any(each.name == "final" for each in self._session.get_outputs())
        self._outputs += ["final"] * self._has_rough_head
        self._cache = {part: self._empty_part(0) for part in parts}
        self._factors: dict[str, Matrix] = {}
        self._apply({})

    def _apply(self, layers: Mapping[str, Factors]) -> None:
        for name, (outputs, inputs) in self._layer_shapes.items():
            nothing = Factors(np.zeros((1, inputs), np.float32), np.zeros((outputs, 1), np.float32))
            factors = layers.get(name, nothing)
            self._factors[f"{name}.down"] = np.ascontiguousarray(factors.down.T)
            self._factors[f"{name}.up"] = np.ascontiguousarray(factors.up.T)

    def _forward(self, tokens: Sequence[int], slots: range, last: int) -> Logits:
        self._make_room(slots)
        # The graph cannot take an empty cache, so it is shown one slot that nothing may look at.
        old = max(slots.start, 1)
        bias = self.tree.attention_bias(slots)
        bias = np.pad(bias, ((0, 0), (old - slots.start, 0)), constant_values=-np.inf)
        angles = self.tree.positions(slots)[:, None, None] * self._frequencies
        cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
        inputs = {
            "embedded": self._embeddings.look_up(tokens),
            "cos": np.concatenate([cos, cos], axis=-1),
            "sin": np.concatenate([-sin, sin], axis=-1),
            "bias": np.tile(bias, (self._shape.heads // self._shape.kv_heads, 1)),
            "old_and_new": np.array([old, len(slots)], dtype=np.int64),
            "wanted": np.arange(len(slots) - last, len(slots), dtype=np.int64),
            **{name: part[:old] for name, part in self._cache.items()},
            **self._factors,
        }
        logits, *new = self._session.run(self._outputs, inputs)
        if self._has_rough_head:
            self._rescore(logits, new.pop())
        for part, added in zip(self._cache.values(), new, strict=True):
            part[slots.start : slots.stop] = added
        return np.asarray(logits)

    def _rescore(self, logits: Logits, finals: Matrix) -> None:
        """In place. `finals` is what the head was given, and its weights are the embeddings."""
        for row, final in zip(logits, finals, strict=True):
            likeliest = np.argpartition(row, -_SHORTLIST)[-_SHORTLIST:]
            # A matrix product would wake BLAS's threads, which then spin beside the base's.
            row[likeliest] = np.einsum("tw,w->t", self._embeddings.look_up(likeliest), final)

    def _make_room(self, slots: range) -> None:
        """Part by part, so that the cache is never in memory twice."""
        room = room_for(slots)
        for name, part in self._cache.items():
            if len(part) != room:
                self._cache[name] = self._empty_part(room)
                self._cache[name][: slots.start] = part[: slots.start]

    def _empty_part(self, room: int) -> Matrix:
        return np.zeros((room, self._shape.kv_heads, self._shape.head_width), np.float32)
