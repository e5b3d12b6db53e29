import numpy as np
import pytest

from assistant.runtimes.blocks import BLOCK, quantise_blocks


def restored(weight, bits):
    codes, scales = quantise_blocks(weight, bits)
    if bits == 4:
        codes = np.stack([codes & 15, codes >> 4], axis=-1)
    levels = codes.reshape(-1, BLOCK).astype(np.float32) - 2 ** (bits - 1)
    return (levels * scales[:, None]).reshape(weight.shape)


@pytest.mark.parametrize("bits", [4, 8])
def test_no_worse_than_rounding_by_the_largest_weight(bits):
    weight = np.random.default_rng(0).standard_t(5, (1200, 128)).astype(np.float32)
    blocks = weight.reshape(-1, BLOCK)
    step = np.abs(blocks).max(axis=1, keepdims=True) / (2 ** (bits - 1) - 1)
    plain_error = np.square(np.rint(blocks / step) * step - blocks).sum()
    assert np.square(restored(weight, bits) - weight).sum() < plain_error


@pytest.mark.parametrize("bits", [4, 8])
def test_a_block_of_zeros_stays_zero(bits):
    assert not restored(np.zeros((2, BLOCK), np.float32), bits).any()
