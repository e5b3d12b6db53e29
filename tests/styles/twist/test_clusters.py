from itertools import product

import numpy as np
import pytest

from assistant.styles.twist.clusters import cluster, distances
from tests.styles.twist.made_up import dense, near, random_adapter


def between(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


def min_max_cut(apart, labels):
    total = 0
    for label in set(labels):
        inside = [i for i, each in enumerate(labels) if each == label]
        outside = [i for i, each in enumerate(labels) if each != label]
        cut = sum(1 / (1 + apart[i, j]) for i in inside for j in outside)
        total += cut / sum(1 / (1 + apart[i, j]) for i in inside for j in inside if i != j)
    return total


def test_distances_are_those_of_the_dense_increments():
    adapters = [random_adapter(seed, rank) for seed, rank in enumerate((2, 8, 3, 16))]
    flat = np.array([np.concatenate([m.ravel() for m in dense(a).values()]) for a in adapters])
    np.testing.assert_allclose(distances(adapters), between(flat), rtol=1e-5)


def test_families_of_adapters_are_found():
    families = (0, 1, 2, 0, 1, 2, 2, 1, 0, 0)
    adapters = [near(random_adapter(family), seed) for seed, family in enumerate(families, 10)]
    assert cluster(distances(adapters)) == families


@pytest.mark.parametrize(("count", "clusters"), [(4, 2), (5, 2), (6, 2), (7, 3), (8, 3)])
def test_the_cut_is_the_best_of_all_partitions(count, clusters):
    apart = between(np.random.default_rng(count).normal(size=(count, 3)))
    partitions = [
        (0, *rest)
        for rest in product(range(clusters), repeat=count - 1)
        if np.bincount((0, *rest), minlength=clusters).min() > 1
    ]
    best = min(min_max_cut(apart, labels) for labels in partitions)
    assert min_max_cut(apart, cluster(apart)) == pytest.approx(best)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_tiny_pool_is_one_cluster(count):
    assert cluster(distances([random_adapter(seed) for seed in range(count)])) == (0,) * count


@pytest.mark.parametrize("spread", [0, 1])
@pytest.mark.parametrize(("count", "clusters"), [(4, 2), (7, 3), (13, 4), (30, 5)])
def test_no_style_is_left_alone(count, clusters, spread):
    points = spread * np.random.default_rng(count).normal(size=(count, 4))
    points[0] += 1000 * spread
    sizes = np.bincount(cluster(between(points)))
    assert len(sizes) == clusters
    assert sizes.min() > 1
