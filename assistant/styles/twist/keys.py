"""Keys learned from the styles' queries (TWIST, §3.1.4)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.styles.twist.settings import Settings

Vectors = NDArray[np.float64]

STEPS = 100
_RATE = 0.5  # γ at the first step. It falls to zero, so that the last masks leave little noise.


def unit(vectors: Vectors) -> Vectors:
    """Each vector's direction. Zero stays zero."""
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-12)


def semi_orthogonal(count: int, width: int, random: np.random.Generator) -> Vectors:
    """Orthonormal rows, or orthonormal columns if there are more rows than columns."""
    u, _, vt = np.linalg.svd(random.normal(size=(count, width)), full_matrices=False)
    return np.asarray(u @ vt, dtype=np.float64)


def chosen_keys(
    cosines: Vectors, owners: NDArray[np.intp], hidden: NDArray[np.bool_], top_keys: int
) -> NDArray[np.bool_]:
    """For each query (a row), its own style's key and the nearest others that are not hidden."""
    ranking = np.where(hidden, -np.inf, cosines)
    ranking[np.arange(len(owners)), owners] = np.inf
    chosen = np.zeros(cosines.shape, dtype=bool)
    np.put_along_axis(chosen, np.argsort(-ranking, axis=1)[:, :top_keys], True, axis=1)
    return chosen & (ranking > -np.inf)


def ascended(keys: Vectors, queries: Vectors, pulls: Vectors, rate: float) -> Vectors:
    """One step up the sum of pulls[i, j] · cos(query i, key j). All vectors are of unit length."""
    pull = pulls.T @ queries
    return unit(keys + rate * (pull - (pull * keys).sum(axis=1, keepdims=True) * keys))


def learn_keys(queries: Sequence[Vectors], settings: Settings) -> Vectors:
    """A unit key for each style, from its unit queries. Each style has the same weight."""
    sizes = np.array([len(rows) for rows in queries])
    owners, stacked = np.repeat(np.arange(len(sizes)), sizes), np.vstack(queries)
    random = np.random.default_rng(settings.seed)
    keys = unit(semi_orthogonal(len(sizes), stacked.shape[1], random))
    for step in range(STEPS):
        cosines = stacked @ keys.T
        hidden = random.random(cosines.shape) < settings.masking
        chosen = chosen_keys(cosines, owners, hidden, settings.top_keys)
        keys = ascended(keys, stacked, chosen / sizes[owners, None], _RATE * (1 - step / STEPS))
    return keys


def cluster_keys(keys: Vectors, clusters: Sequence[int]) -> Vectors:
    """The mean direction of each cluster's keys, which stands in for their geometric mean."""
    return unit(np.eye(max(clusters) + 1)[list(clusters)].T @ keys)
