import numpy as np
import pytest

from assistant.models.runtimes.basis import basis_for
from assistant.models.runtimes.blocks import BLOCK, quantise_blocks
from assistant.models.runtimes.calibration import Spread


def restored(weight, bits):
    codes, scales = quantise_blocks(weight, bits)
    if bits == 4:
        codes = np.stack([codes & 15, codes >> 4], axis=-1)
    levels = codes.reshape(-1, BLOCK).astype(np.float32) - 2 ** (bits - 1)
    return (levels * scales[:, None]).reshape(len(weight), -1)[:, : weight.shape[1]]


@pytest.mark.parametrize("width", [512, 320])
@pytest.mark.parametrize(("bits", "most"), [(4, 0.0116), (8, 0.00006)])
def test_the_error_on_normal_weights(width, bits, most):
    """Sixteen even levels with one scale for all can do no better than 0.01154 (Max, 1960)."""
    weight = np.random.default_rng(0).standard_normal((600, width), dtype=np.float32)
    assert np.square(restored(weight, bits) - weight).mean() < most


@pytest.mark.parametrize("bits", [4, 8])
def test_a_block_of_zeros_stays_zero(bits):
    assert not restored(np.zeros((2, BLOCK), np.float32), bits).any()


def test_a_basis_keeps_the_product_and_lessens_the_error_of_rounding():
    random = np.random.default_rng(0)
    weight = random.standard_t(3, (64, 384)).astype(np.float32)
    spread = Spread(*random.lognormal(0, 1, (2, 384)).astype(np.float32))
    inputs = random.normal(spread.mean, spread.deviation, (50, 384))
    basis, exact = basis_for([weight], spread), inputs @ weight.T
    turned = ((inputs - basis.mean) / basis.scales).reshape(-1, len(basis.turn)) @ basis.turn

    def error(matrix):
        return np.linalg.norm(turned.reshape(inputs.shape) @ matrix.T + basis.bias(weight) - exact)

    plain = np.linalg.norm(inputs @ restored(weight, 4).T - exact)
    assert error(basis.weight(weight)) < 1e-4 * plain
    assert error(restored(basis.weight(weight), 4)) < 0.5 * plain
