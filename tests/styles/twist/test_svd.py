import numpy as np
import pytest

from assistant.models.adapter import Adapter, Factors
from assistant.styles.twist.svd import truncated
from tests.styles.twist.made_up import best_of_rank, dense, random_adapter


@pytest.mark.parametrize("q", [1, 3, 6, 50])
def test_truncation_is_the_dense_best_approximation(q):
    adapter = random_adapter(1, rank=6)
    kept = truncated(adapter, q)
    assert (kept.base, kept.prompt_version) == (adapter.base, adapter.prompt_version)
    for name, increment in dense(adapter).items():
        assert len(kept.layers[name].down) == min(q, 6)
        np.testing.assert_allclose(dense(kept)[name], best_of_rank(increment, q), atol=1e-4)


def test_both_factors_hold_the_root_of_the_singular_values():
    adapter = random_adapter(2, rank=6)
    for name, factors in truncated(adapter, 4).layers.items():
        values = np.diag(np.linalg.svd(dense(adapter)[name], compute_uv=False)[:4])
        np.testing.assert_allclose(factors.down @ factors.down.T, values, atol=1e-4)
        np.testing.assert_allclose(factors.up.T @ factors.up, values, atol=1e-4)


def test_truncating_again_changes_nothing():
    once = truncated(random_adapter(3, rank=6), 4)
    for name, factors in truncated(once, 4).layers.items():
        np.testing.assert_allclose(factors.down, once.layers[name].down, atol=1e-4)


def test_an_untrained_adapter_stays_zero():
    factors = Factors(np.ones((2, 5), np.float32), np.zeros((4, 2), np.float32))
    assert not dense(truncated(Adapter("quick", 1, {"layer": factors}), 2))["layer"].any()


def test_keeping_nothing_is_refused():
    with pytest.raises(ValueError, match="at least 1"):
        truncated(random_adapter(1), 0)
