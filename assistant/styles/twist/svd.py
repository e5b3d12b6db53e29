"""The top singular triplets of an increment, found from its factors alone."""

from dataclasses import replace

import numpy as np

from assistant.models.adapter import Adapter, Factors

# Below this share of the largest singular value, a component is float32 rounding.
NEGLIGIBLE = 1e-6


def top_components(factors: Factors, q: int) -> Factors:
    """The best approximation of rank at most `q`: (√Σ Vᵀ, U √Σ), largest component first.

    Components that the increment lacks are zero on both sides.
    """
    if q < 1:
        raise ValueError(f"q must be at least 1, not {q}")
    left, left_core = np.linalg.qr(factors.up.astype(np.float64))
    right, right_core = np.linalg.qr(factors.down.T.astype(np.float64))
    u, values, vt = np.linalg.svd(left_core @ right_core.T, full_matrices=False)
    roots = np.sqrt(np.where(values > NEGLIGIBLE * values[0], values, 0))[:q]
    up, down = left @ u[:, :q], vt[:q] @ right.T
    # A singular vector's sign is arbitrary, and differs between builds of LAPACK.
    roots *= np.sign(down[np.arange(len(down)), np.abs(down).argmax(axis=1)])
    return Factors((roots[:, None] * down).astype(np.float32), (up * roots).astype(np.float32))


def truncated(adapter: Adapter, q: int) -> Adapter:
    """Each layer's top `q` singular triplets. A layer of lower rank keeps its rank."""
    layers = {name: top_components(factors, q) for name, factors in adapter.layers.items()}
    return replace(adapter, layers=layers)
