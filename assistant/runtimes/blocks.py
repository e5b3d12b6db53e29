"""Block-wise quantisation, in the layout of onnxruntime's MatMulNBits."""

import numpy as np
from numpy.typing import NDArray

from assistant.styles.adapter import Matrix

BLOCK = 32  # weights that share a scale
_BLOCKS_AT_ONCE = 4096  # keeps the search in the CPU's cache
# At 4 bits it often pays to clip a block's largest weight, or to leave the lowest level unused.
_REACHES = {4: (7.0, 7.5, 8.0, 8.5, 9.0), 8: (127.0,)}


def quantise_blocks(weight: Matrix, bits: int) -> tuple[NDArray[np.uint8], Matrix]:
    """Codes and scales for (outputs, inputs), where a weight is scale * (code - 2 ** (bits - 1)).

    Two 4-bit codes share a byte, the first in its low half.
    """
    blocks = weight.reshape(-1, BLOCK)
    parts = [
        _fit(blocks[start : start + _BLOCKS_AT_ONCE], bits)
        for start in range(0, len(blocks), _BLOCKS_AT_ONCE)
    ]
    codes, scales = (np.concatenate(column) for column in zip(*parts, strict=True))
    if bits == 4:
        codes = codes[:, 0::2] | (codes[:, 1::2] << 4)
    return codes.reshape(len(weight), weight.shape[1] // BLOCK, -1), scales


def _fit(blocks: Matrix, bits: int) -> tuple[NDArray[np.uint8], Matrix]:
    """For each block, the levels and least-squares scale with the smallest squared error."""
    half = 2 ** (bits - 1)
    peaks = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=1)[:, None], axis=1)
    unit = blocks / np.where(peaks == 0, 1, -peaks)  # The peak goes to the longer, negative side.
    reaches = np.array(_REACHES[bits], dtype=np.float32)[:, None, None]
    levels = np.rint(unit * reaches).clip(-half, half - 1)
    overlap = np.einsum("rbw,bw->rb", levels, blocks)
    scales = overlap / np.einsum("rbw,rbw->rb", levels, levels).clip(min=1)
    best = (overlap * scales).argmax(axis=0), np.arange(len(blocks))
    return (levels[best] + half).astype(np.uint8), scales[best]
