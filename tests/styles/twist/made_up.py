"""Small adapters and profiles, and the dense matrices that the product never forms."""

import numpy as np

from assistant.models.adapter import Adapter, Factors
from assistant.styles.profile import WIDTH, build_profile
from assistant.text.examples.pair import Pair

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


def near(adapter, seed, spread=0.1):
    random = np.random.default_rng(seed)
    layers = {
        name: Factors(f.down, f.up + spread * random.normal(size=f.up.shape).astype(np.float32))
        for name, f in adapter.layers.items()
    }
    return Adapter(adapter.base, adapter.prompt_version, layers)


def direction(seed):
    vector = np.random.default_rng([seed, 1]).normal(size=WIDTH)
    return vector / np.linalg.norm(vector)


def examples(shift, count, seed):
    """Features of pairs: topics that vary much in a few directions, and `shift` between sides."""
    random = np.random.default_rng([seed, 2])
    topics = random.normal(size=(count, 5)) @ [direction(100 + topic) for topic in range(5)]
    sources = 3 * direction(99) + topics + 0.03 * random.normal(size=(count, WIDTH))
    targets = sources + shift + 0.03 * random.normal(size=(count, WIDTH))
    return sources.astype(np.float32), targets.astype(np.float32)


def profile_of(sources, targets):
    pairs = [Pair(f"source {i}", f"target {i}") for i in range(len(sources))]
    features = {pair.source: row for pair, row in zip(pairs, sources, strict=True)}
    features |= {pair.target: row for pair, row in zip(pairs, targets, strict=True)}
    return build_profile(pairs, features.__getitem__)


def style_profile(style, count=60, seed=0):
    return profile_of(*examples(direction(style), count, 1000 * style + seed))
