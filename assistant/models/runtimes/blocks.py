"""Block-wise quantisation, in the layout of onnxruntime's MatMulNBits."""

import numpy as np
from numpy.typing import NDArray

from assistant.models.adapter import Matrix

# Weights that share a scale. Products take 0.6 of the time that they do with blocks of 32.
BLOCK = 256
_BLOCKS_AT_ONCE = 256  # keeps the search in the CPU's cache
# Levels to a standard deviation. For a normal distribution at 4 bits, 3 is best on average.
_FINENESS = np.array([2.65, 2.85, 3.05, 3.3], dtype=np.float32)[:, None, None]


def quantise_blocks(weight: Matrix, bits: int) -> tuple[NDArray[np.uint8], Matrix]:
    """Codes and scales for (outputs, inputs), where a weight is scale * (code - 2 ** (bits - 1)).

    Rows are padded to whole blocks. Two 4-bit codes share a byte, the first in its low half.
    4 bits suit evenly spread weights only, such as a `Basis` gives.
    """
    blocks = np.pad(weight, ((0, 0), (0, -weight.shape[1] % BLOCK))).reshape(-1, BLOCK)
    parts = [
        _fit(blocks[start : start + _BLOCKS_AT_ONCE], bits)
        for start in range(0, len(blocks), _BLOCKS_AT_ONCE)
    ]
    codes, scales = (np.concatenate(column) for column in zip(*parts, strict=True))
    if bits == 4:
        codes = codes[:, 0::2] | (codes[:, 1::2] << 4)
    return codes.reshape(len(weight), -1, codes.shape[1]), scales


def _fit(blocks: Matrix, bits: int) -> tuple[NDArray[np.uint8], Matrix]:
    """For each block, the levels and least-squares scale with the smallest squared error."""
    half = 2 ** (bits - 1)
    peaks = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=1)[:, None], axis=1)
    if bits == 4:
        filled = np.count_nonzero(blocks, axis=1).clip(min=1).astype(np.float32)
        deviations = np.sqrt(np.einsum("bw,bw->b", blocks, blocks) / filled)[:, None]
        # The peak goes to the longer, negative side.
        steps = np.copysign(deviations, -peaks) / _FINENESS
    else:
        steps = peaks[None] / (half - 1)
    levels = np.rint(blocks / np.where(steps == 0, 1, steps)).clip(-half, half - 1)
    overlap = np.einsum("rbw,bw->rb", levels, blocks)
    scales = overlap / np.einsum("rbw,rbw->rb", levels, levels).clip(min=1)
    best = (overlap * scales).argmax(axis=0), np.arange(len(blocks))
    return (levels[best] + half).astype(np.uint8), scales[best]
