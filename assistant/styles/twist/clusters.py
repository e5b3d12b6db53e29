"""Spectral clusters of increments, by min-max cut (TWIST, §3.1.2)."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from assistant.models.adapter import Adapter
from assistant.styles.twist.keys import Vectors

Labels = NDArray[np.intp]


def cluster(distances: Vectors) -> tuple[int, ...]:
    """Each style's cluster, numbered as they first appear. S styles make about √S clusters."""
    graph = 1 / (1 + distances)
    np.fill_diagonal(graph, 0)
    labels = np.zeros(len(graph), dtype=np.intp)
    for _ in range(min(round(math.sqrt(len(graph))), len(graph) // 2) - 1):
        labels = min(_splits(graph, labels), key=lambda split: _cost(graph, split))
    # Splitting relaxes the problem and never goes back on a cut, so finish by local search.
    cost, improved = _cost(graph, labels), True
    while improved:
        improved = False
        for changed in _changes(labels):
            if (lower := _cost(graph, changed)) < cost - 1e-12:
                labels[:], cost, improved = changed, lower, True
    order = list(dict.fromkeys(labels))
    return tuple(order.index(label) for label in labels)


def _cost(graph: Vectors, labels: Labels) -> float:
    """The sum over clusters of the weight that leaves one, over the weight within it."""
    members = np.eye(labels.max() + 1)[labels]
    between = members.T @ graph @ members
    within = np.diag(between)
    # A style alone has no weight within, which is what keeps clusters from being tiny.
    return float((between.sum(axis=1) / within - 1).sum()) if within.all() else math.inf


def _splits(graph: Vectors, labels: Labels) -> Iterator[Labels]:
    """Each cut of one cluster along its Fiedler vector that leaves two styles on either side."""
    for label in range(labels.max() + 1):
        members = np.flatnonzero(labels == label)
        part = graph[np.ix_(members, members)]
        scale = part.sum(axis=1) ** -0.5
        fiedler = scale * np.linalg.eigh(scale[:, None] * part * scale)[1][:, -2]
        order = members[np.argsort(fiedler)]
        for size in range(2, len(members) - 1):
            split = labels.copy()
            split[order[:size]] = labels.max() + 1
            yield split


def _changes(labels: Labels) -> Iterator[Labels]:
    """`labels`, as they are at that moment, with one style moved or with two swapped."""
    for style, label in np.ndindex(len(labels), int(labels.max()) + 1):
        moved = labels.copy()
        moved[style] = label
        yield moved
    for first, second in combinations(range(len(labels)), 2):
        if labels[first] != labels[second]:
            swapped = labels.copy()
            swapped[[first, second]] = labels[[second, first]]
            yield swapped


def distances(adapters: Sequence[Adapter]) -> Vectors:
    """Frobenius distances between increments, over all layers. A missing layer counts as zero."""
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
