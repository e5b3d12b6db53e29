"""Frobenius distances between increments, from their factors."""

from collections.abc import Sequence

import numpy as np

from assistant.models.adapter import Adapter
from assistant.styles.twist.keys import Vectors


def distances(adapters: Sequence[Adapter]) -> Vectors:
    """Over all layers together. A layer that an adapter lacks is zero in it."""
    products = np.zeros((len(adapters), len(adapters)))
    for name in sorted({name for adapter in adapters for name in adapter.layers}):
        held = {i: each.layers[name] for i, each in enumerate(adapters) if name in each.layers}
        down = np.vstack([factors.down for factors in held.values()])
        up = np.hstack([factors.up for factors in held.values()])
        owners = np.eye(len(adapters))[[i for i, factors in held.items() for _ in factors.down]]
        # Two rank-one components have the inner product (u · u')(d · d').
        products += owners.T @ ((up.T @ up) * (down @ down.T)) @ owners
    squares = np.diag(products)
    return np.sqrt(np.maximum(squares[:, None] + squares - products - products.T, 0))
