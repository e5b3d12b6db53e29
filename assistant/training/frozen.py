"""A frozen base for training, in half of fp32's memory, and read one layer at a time.

On a CPU its weights are stored in bf16 and widened for each product, since most only emulate bf16
arithmetic. Where the CPU allows, they are kept as 8-bit whole numbers instead, which is faster.
"""

from pathlib import Path

import torch
from transformers import PreTrainedModel

from assistant.models import integers
from assistant.models.heap import return_freed_memory
from assistant.models.runtimes.loading import FrozenLinear, Multiply, read_weights, skeleton


class _Widener:
    """One buffer for all layers: a fresh fp32 copy would cost as much as the product itself."""

    def __init__(self, size: int) -> None:
        self._buffer = torch.empty(size)

    def products(self, weight: torch.Tensor) -> tuple[Multiply, Multiply]:
        def forward(x: torch.Tensor) -> torch.Tensor:
            if not torch.backends.mkldnn.is_available():
                return x @ self._widen(weight).T
            # With a transposed weight, oneDNN is a quarter faster than MKL on AMD's processors.
            wide = self._widen(weight)
            return torch.nn.functional.linear(x.contiguous().to_mkldnn(), wide).to_dense()

        return forward, lambda gradient: gradient @ self._widen(weight)

    def _widen(self, weight: torch.Tensor) -> torch.Tensor:
        return self._buffer[: weight.numel()].view_as(weight).copy_(weight)


def load_frozen(folder: Path, *, exact: bool = False) -> PreTrainedModel:
    """For the CPU. With `exact`, no product is rounded to whole numbers."""
    model = skeleton(folder)
    keep_sum_exact(model)
    widener = _Widener(max(weight.numel() for weight in model.parameters()))
    for name, weight in read_weights(model, folder, "cpu", torch.bfloat16):
        layer = model.get_submodule(name)
        if not isinstance(layer, torch.nn.Linear):
            layer.weight = weight
        elif exact or not integers.supports(weight):
            model.set_submodule(name, FrozenLinear(layer, *widener.products(weight)))
        else:
            products = integers.IntegerProduct(weight), integers.IntegerProduct(weight.T)
            model.set_submodule(name, FrozenLinear(layer, *products))
        return_freed_memory()  # Its unpacked copies would leave gaps as large as the weights.
    return model


def keep_sum_exact(model: PreTrainedModel) -> None:
    """The sum that runs through the layers holds a few huge values, so it stays in fp32."""
    model.get_input_embeddings().register_forward_hook(lambda _m, _in, output: output.float())
