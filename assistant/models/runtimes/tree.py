"""Tokens as a tree, so that sequences which start alike share their computation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

ROOT = -1


class TokenTree:
    """Each slot holds one token and attends to itself and its ancestors only."""

    def __init__(self) -> None:
        self._parents: list[int] = []
        self._depths: list[int] = []

    def __len__(self) -> int:
        return len(self._parents)

    def grow(self, parents: Sequence[int]) -> range:
        """Add one slot under each of `parents`, which may name slots added by this call."""
        slots = range(len(self), len(self) + len(parents))
        if not all(ROOT <= parent < slot for parent, slot in zip(parents, slots, strict=True)):
            raise ValueError("a token's parent must be an earlier slot")
        for parent in parents:
            self._parents.append(parent)
            self._depths.append(0 if parent == ROOT else self._depths[parent] + 1)
        return slots

    def chain(self, parent: int, length: int) -> list[int]:
        """The parents that would make the next `length` slots one sequence under `parent`."""
        return [parent, *range(len(self), len(self) + length - 1)][:length]

    def cut(self, length: int) -> None:
        del self._parents[length:], self._depths[length:]

    def positions(self, slots: range) -> NDArray[np.int64]:
        return np.array(self._depths[slots.start : slots.stop], dtype=np.int64)

    def attention_bias(self, slots: range) -> NDArray[np.float32]:
        """Shape (slots, whole tree): 0 where a slot may look, and -inf elsewhere."""
        bias = np.full((len(slots), len(self)), -np.inf, dtype=np.float32)
        for row, slot in enumerate(slots):
            ancestor = slot
            while ancestor != ROOT:
                bias[row, ancestor] = 0
                ancestor = self._parents[ancestor]
        return bias
