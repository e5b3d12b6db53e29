"""A change of basis that leaves a linear layer's output as it is, and makes it easy to round.

    W x = (W S H) (H S⁻¹ (x - m)) + W m

m is the input's mean, so its share of the output is exact. The diagonal S gives more precision to
the channels that vary most. H is orthogonal, and spreads each outlier over its neighbours, so that
many values can share one scale.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.models.adapter import Matrix
from assistant.models.runtimes.calibration import Spread

_MOST_TURNED = 128  # channels that are mixed together
_UNSEEN = 0.5  # of the median deviation; a channel that was quiet in calibration may not always be


@dataclass(frozen=True, eq=False)
class Basis:
    mean: Matrix
    scales: Matrix
    turn: Matrix  # one block of H

    def weight(self, weight: Matrix) -> Matrix:
        turned = (weight * self.scales).reshape(-1, len(self.turn)) @ self.turn
        return turned.reshape(weight.shape)

    def bias(self, weight: Matrix) -> Matrix:
        return weight @ self.mean


def basis_for(weights: Sequence[Matrix], spread: Spread | None) -> Basis:
    """For layers that share an input.

    Rounding adds an error of about ‖W S‖ ‖S⁻¹ (x - m)‖, which is least where each scale squared is
    the channel's deviation over the norm of its weights.
    """
    width = weights[0].shape[1]
    spread = spread or Spread(np.zeros(width, np.float32), np.ones(width, np.float32))
    norms = np.sqrt(sum(np.einsum("oi,oi->i", weight, weight) for weight in weights))
    deviations = np.hypot(spread.deviation, _UNSEEN * np.median(spread.deviation))
    scales = np.sqrt(deviations / np.maximum(norms, 1e-3 * norms.max()))
    turn = hadamard(math.gcd(width, _MOST_TURNED))
    return Basis(spread.mean, scales.astype(np.float32), turn)


def hadamard(size: int) -> Matrix:
    """Symmetric, and its own inverse. `size` is a power of two."""
    matrix = np.ones((1, 1), np.float32)
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return matrix / np.float32(math.sqrt(size))
