import numpy as np
import pytest

from assistant.errors import ModelError
from assistant.styles.twist.merge import merged
from tests.styles.twist.made_up import SHAPES, best_of_rank, dense, random_adapter

WEIGHTED = [(random_adapter(1, rank=6), 0.5), (random_adapter(2), 0.3), (random_adapter(3), 0.2)]


@pytest.mark.parametrize(("q", "rank"), [(2, 6), (2, 16), (3, 4), (99, 8), (99, 30)])
def test_the_merge_is_the_dense_equation_at_exactly_the_rank(q, rank):
    start = merged(WEIGHTED, q, rank, seed=0)
    for name, (outputs, inputs) in SHAPES.items():
        total = sum(weight * best_of_rank(dense(each)[name], q) for each, weight in WEIGHTED)
        np.testing.assert_allclose(dense(start)[name], best_of_rank(total, rank), atol=1e-4)
        factors = start.layers[name]
        assert (factors.up.shape, factors.down.shape) == ((outputs, rank), (rank, inputs))
        assert factors.up.dtype == factors.down.dtype == np.float32


@pytest.mark.parametrize("weights", [(1,), (0.5, 0.5), (0,)])
def test_every_component_gets_a_gradient(weights):
    start = merged([(random_adapter(1), weight) for weight in weights], 2, 8, seed=0)
    for factors in start.layers.values():
        assert factors.up.any(axis=0).sum() == 2 * any(weights)
        assert np.linalg.matrix_rank(factors.down) == 8


def test_the_seed_decides_only_the_padding_and_sources_never_change():
    before = dense(WEIGHTED[0][0])
    first, again, other = (merged(WEIGHTED, 1, 8, seed) for seed in (0, 0, 1))
    for name in SHAPES:
        assert np.array_equal(first.layers[name].down, again.layers[name].down)
        assert not np.array_equal(first.layers[name].down, other.layers[name].down)
        np.testing.assert_allclose(dense(first)[name], dense(other)[name])
        assert np.array_equal(before[name], dense(WEIGHTED[0][0])[name])


@pytest.mark.parametrize("weighted", [[], [*WEIGHTED, (random_adapter(4, base="best"), 1)]])
def test_nothing_or_mixed_bases_are_refused(weighted):
    with pytest.raises(ModelError, match="same base"):
        merged(weighted, 2, 4, seed=0)
