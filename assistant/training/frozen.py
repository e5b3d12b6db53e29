"""A frozen base for training on a CPU, in half of fp32's memory.

Its weights are stored in bf16 and widened for each product, since most CPUs only emulate bf16
arithmetic. Where the CPU allows, they are kept as 8-bit whole numbers instead, which is faster.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, PreTrainedModel

from assistant.training import integers

_Multiply = Callable[[torch.Tensor], torch.Tensor]


class _Widener:
    """One buffer for all layers: a fresh fp32 copy would cost as much as the product itself."""

    def __init__(self, size: int) -> None:
        self._buffer = torch.empty(size)

    def products(self, weight: torch.Tensor) -> tuple[_Multiply, _Multiply]:
        def forward(x: torch.Tensor) -> torch.Tensor:
            if not torch.backends.mkldnn.is_available():
                return x @ self._widen(weight).T
            # With a transposed weight, oneDNN is a quarter faster than MKL on AMD's processors.
            wide = self._widen(weight)
            return torch.nn.functional.linear(x.contiguous().to_mkldnn(), wide).to_dense()

        return forward, lambda gradient: gradient @ self._widen(weight)

    def _widen(self, weight: torch.Tensor) -> torch.Tensor:
        return self._buffer[: weight.numel()].view_as(weight).copy_(weight)


class _Product(torch.autograd.Function):
    """Saves nothing for the backward pass, where autograd would keep every widened weight."""

    @staticmethod
    def forward(ctx: Any, x: torch.Tensor, forth: _Multiply, back: _Multiply) -> torch.Tensor:
        ctx.back = back
        return forth(x)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return ctx.back(gradient), None, None


class _FrozenLinear(torch.nn.Linear):
    def __init__(self, layer: torch.nn.Linear, forth: _Multiply, back: _Multiply) -> None:
        super().__init__(layer.in_features, layer.out_features, bias=False, device="meta")
        # peft reads the device and type of its factors from this.
        self.weight = torch.nn.Parameter(torch.empty(0, 0), requires_grad=False)
        self.bias, self._products = layer.bias, (forth, back)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        multiply: Callable[..., torch.Tensor] = _Product.apply
        product = multiply(x, *self._products)
        return product if self.bias is None else product + self.bias


def load_frozen(folder: Path, *, exact: bool = False) -> PreTrainedModel:
    """With `exact`, no product is rounded to whole numbers."""
    model = AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.bfloat16, local_files_only=True
    ).requires_grad_(False)
    sizes = {
        name: layer.weight.numel()
        for name, layer in model.named_modules()
        if isinstance(layer, torch.nn.Linear)
    }
    widener = _Widener(max(sizes.values()))
    for name in sizes:
        layer = model.get_submodule(name)
        weight = layer.weight.data
        products: tuple[_Multiply, _Multiply]
        if exact or not integers.supports(weight):
            products = widener.products(weight)
        else:
            products = integers.IntegerProduct(weight), integers.IntegerProduct(weight.T)
        model.set_submodule(name, _FrozenLinear(layer, *products))
    embeddings = model.get_input_embeddings()
    # The last tensor that still maps the base's file would keep all of it in memory.
    for parameter in model.parameters():
        parameter.data = parameter.data.clone()
    embeddings.register_forward_hook(lambda _m, _in, output: output.float())
    return model
