"""What every runtime offers: a base, weighted adapters, and a cache that branches and is cut."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.errors import ModelError
from assistant.models.adapter import Adapter, Factors, blend
from assistant.models.runtimes.tree import TokenTree

Logits = NDArray[np.float32]

_USUAL_ROOM = 256  # slots; enough for a sentence and its candidates


def room_for(slots: range) -> int:
    """The size of a cache. It shrinks too, so that one long sentence does not keep its memory."""
    return -(-slots.stop // _USUAL_ROOM) * _USUAL_ROOM


class Runtime(ABC):
    """Decoding is left to the caller. `tree` mirrors the KV cache, slot for slot."""

    def __init__(self, layer_shapes: Mapping[str, tuple[int, int]]) -> None:
        """`layer_shapes` gives (outputs, inputs) of each layer that takes an adapter."""
        self.tree = TokenTree()
        self._layer_shapes = layer_shapes

    def use(self, adapters: Sequence[tuple[Adapter, float]]) -> None:
        """Apply the weighted sum of `adapters`, of any ranks, and empty the cache."""
        for adapter, _ in adapters:
            for name, factors in adapter.layers.items():
                if self._layer_shapes.get(name) != (len(factors.up), factors.down.shape[1]):
                    raise ModelError(f"an adapter for {adapter.base} does not fit at {name}")
        self.cut(0)
        self._apply(blend(adapters))

    def feed(self, tokens: Sequence[int], parents: Sequence[int], last: int = 0) -> Logits:
        """Add each token under its parent slot. Gives a row of logits for each of the `last`
        tokens, or for all of them if that is 0."""
        if not tokens or len(tokens) != len(parents):
            raise ValueError("feed takes one or more tokens, each with a parent")
        slots = self.tree.grow(parents)
        try:
            return self._forward(tokens, slots, last or len(tokens))
        except BaseException:
            self.cut(0)  # Only some of the layers may have been given the tokens.
            raise

    def cut(self, length: int) -> None:
        """Forget all slots from `length` on."""
        self.tree.cut(length)

    @abstractmethod
    def _apply(self, layers: Mapping[str, Factors]) -> None: ...

    @abstractmethod
    def _forward(self, tokens: Sequence[int], slots: range, last: int) -> Logits:
        """The cache is valid before `slots.start`; anything it holds beyond that was cut."""
