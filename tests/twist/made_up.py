"""Small adapters, and the dense matrices that the product never forms."""

import numpy as np

from assistant.styles.adapter import Adapter, Factors

SHAPES = {"layers.0.q_proj": (20, 24), "layers.0.k_proj": (10, 24)}


def random_adapter(seed, rank=4, base="quick"):
    random = np.random.default_rng(seed)
    layers = {
        name: Factors(
            random.normal(size=(rank, inputs)).astype(np.float32),
            random.normal(size=(outputs, rank)).astype(np.float32),
        )
        for name, (outputs, inputs) in SHAPES.items()
    }
    return Adapter(base, 1, layers)


def dense(adapter):
    return {name: f.up.astype(float) @ f.down.astype(float) for name, f in adapter.layers.items()}


def best_of_rank(matrix, rank):
    u, values, vt = np.linalg.svd(matrix, full_matrices=False)
    return u[:, :rank] @ np.diag(values[:rank]) @ vt[:rank]
