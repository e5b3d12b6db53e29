"""A frozen base that is stored in bf16 and computes in fp32, for training on a CPU.

It takes half of fp32's memory, and avoids bf16 arithmetic, which most CPUs only emulate.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, PreTrainedModel


class _Widener:
    """One buffer for all layers: a fresh fp32 copy would cost as much as the product itself."""

    def __init__(self, size: int) -> None:
        self._buffer = torch.empty(size)

    def __call__(self, weight: torch.Tensor) -> torch.Tensor:
        return self._buffer[: weight.numel()].view_as(weight).copy_(weight)


class _Product(torch.autograd.Function):
    """Widens the weight again for the backward pass, where autograd would keep every copy."""

    @staticmethod
    def forward(ctx: Any, x: torch.Tensor, weight: torch.Tensor, widen: _Widener) -> torch.Tensor:
        ctx.weight, ctx.widen = weight, widen
        if not torch.backends.mkldnn.is_available():
            return x @ widen(weight).T
        # With a transposed weight, oneDNN is a quarter faster than MKL on AMD's processors.
        return torch.nn.functional.linear(x.contiguous().to_mkldnn(), widen(weight)).to_dense()

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return gradient @ ctx.widen(ctx.weight), None, None


class _FrozenLinear(torch.nn.Linear):
    def __init__(self, layer: torch.nn.Linear, widen: _Widener) -> None:
        super().__init__(layer.in_features, layer.out_features, bias=False, device="meta")
        self.weight, self.bias, self._widen = layer.weight, layer.bias, widen

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        multiply: Callable[..., torch.Tensor] = _Product.apply
        product = multiply(x, self.weight, self._widen)
        return product if self.bias is None else product + self.bias


def load_frozen(folder: Path) -> PreTrainedModel:
    model = AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.bfloat16, local_files_only=True
    ).requires_grad_(False)
    linears = {n: m for n, m in model.named_modules() if isinstance(m, torch.nn.Linear)}
    widen = _Widener(max(layer.weight.numel() for layer in linears.values()))
    for name, layer in linears.items():
        model.set_submodule(name, _FrozenLinear(layer, widen))
    model.get_input_embeddings().register_forward_hook(lambda _m, _in, output: output.float())
    return model
