"""Products with a frozen weight in 8-bit whole numbers, which x86 does twice as fast as fp32.

A few of a language model's activations are huge, and would round the rest to nothing. So both
sides are first turned by the same Hadamard matrix, which spreads them and cancels in the product.
"""

from functools import cache

import torch

_BLOCK = 64  # values that are turned together
# Without VNNI, two products are summed in 16 bits, so one side may use only 7.
_WEIGHT_LIMIT, _INPUT_LIMIT, _INPUT_ZERO = 63, 127, 128
_CHUNK = 2**18  # weights widened at a time: few enough to stay in the processor's cache


def is_available() -> bool:
    has_vectors = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    return has_vectors and torch.backends.mkldnn.is_available()


def supports(weight: torch.Tensor) -> bool:
    """Whether it can multiply by `weight` and by its transpose."""
    return is_available() and all(size % _BLOCK == 0 for size in weight.shape)


class IntegerProduct:
    """`x @ weight.T`, to about two parts in a hundred."""

    def __init__(self, weight: torch.Tensor) -> None:
        rows, self._scales = _rounded(weight)
        self._packed = torch.ops.onednn.qlinear_prepack(rows, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        rows, scales = _scaled(x.reshape(-1, x.shape[-1]), _INPUT_LIMIT)
        whole = rows.add_(_INPUT_ZERO + 0.5).to(torch.uint8)
        product: torch.Tensor = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, _INPUT_ZERO),
            *(self._packed, self._scales, self._zeros),
            *(None, 1.0, 0, torch.float32),  # no bias, and an output that is not quantised
            *("none", [], ""),  # no activation function
        )
        return product.mul_(scales).view(*x.shape[:-1], -1)


def _rounded(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """What `_scaled` gives, in whole numbers, with no fp32 copy of the whole weight."""
    rows, scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
    count = max(_CHUNK // weight.shape[1], _BLOCK)
    for source, target, scale in zip(
        *(t.split(count) for t in (weight, rows, scales)), strict=True
    ):
        # Block by block, a transposed weight is multiplied as it lies, which spares a slow copy.
        turned = _by_block(source.float()) @ _hadamard()
        largest = torch.maximum(turned.amax(dim=0), -turned.amin(dim=0)).amax(dim=1)
        scale.copy_(largest.clamp_(min=1e-30) / _WEIGHT_LIMIT)
        _by_block(target).copy_(turned.div_(scale[:, None]).round_())
    return rows, scales


def _by_block(rows: torch.Tensor) -> torch.Tensor:
    return rows.view(len(rows), -1, _BLOCK).transpose(0, 1)


def _scaled(rows: torch.Tensor, limit: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Each row turned and brought within ±limit, and the column of scales that undoes that."""
    turned = (rows.reshape(-1, _BLOCK) @ _hadamard()).view(rows.shape)
    largest = torch.maximum(turned.amax(dim=1, keepdim=True), -turned.amin(dim=1, keepdim=True))
    scales = largest.clamp_(min=1e-30) / limit
    return turned.div_(scales), scales


@cache
def _hadamard() -> torch.Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < _BLOCK:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / 2**0.5, matrix)
    return matrix
