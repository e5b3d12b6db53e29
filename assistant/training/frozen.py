"""A frozen base for training, in half of fp32's memory, and read one layer at a time.

On a CPU its weights are stored in bf16 and widened for each product, since most only emulate bf16
arithmetic. Where the CPU allows, they are kept as 8-bit whole numbers instead, which is faster.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedModel

from assistant.models.runtimes.weights import EMBEDDINGS, HEAD, Weights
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
        self._products = forth, back

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        multiply: Callable[..., torch.Tensor] = _Product.apply
        return multiply(x, *self._products)


def load_frozen(folder: Path, *, exact: bool = False) -> PreTrainedModel:
    """For the CPU. With `exact`, no product is rounded to whole numbers."""
    model = _skeleton(folder)
    widener = _Widener(max(weight.numel() for weight in model.parameters()))
    for name, weight in _weights(model, folder, "cpu", torch.bfloat16):
        layer = model.get_submodule(name)
        if not isinstance(layer, torch.nn.Linear):
            layer.weight = weight
        elif exact or not integers.supports(weight):
            model.set_submodule(name, _FrozenLinear(layer, *widener.products(weight)))
        else:
            products = integers.IntegerProduct(weight), integers.IntegerProduct(weight.T)
            model.set_submodule(name, _FrozenLinear(layer, *products))
    return model


def load_plain(folder: Path, device: str, dtype: torch.dtype) -> PreTrainedModel:
    """For a device that computes in `dtype` itself."""
    model = _skeleton(folder)
    for name, weight in _weights(model, folder, device, dtype):
        model.get_submodule(name).weight = weight
    model.model.rotary_emb.to(device)
    return model


def _skeleton(folder: Path) -> PreTrainedModel:
    """A plain Llama whose weights take no memory yet."""
    config = AutoConfig.from_pretrained(folder, local_files_only=True)
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config)
    # Its frequencies are computed, not stored.
    model.model.rotary_emb = type(model.model.rotary_emb)(config)
    # The sum that runs through the layers holds a few huge values, so it stays in fp32.
    model.get_input_embeddings().register_forward_hook(lambda _m, _in, output: output.float())
    return model.eval()


def _weights(
    model: PreTrainedModel, folder: Path, device: str, dtype: torch.dtype
) -> Iterator[tuple[str, torch.nn.Parameter]]:
    """Each layer's name and weight, the output head early, while there is room to convert it."""
    stored = Weights(folder)
    names = [name.removesuffix(".weight") for name, _ in model.named_parameters()]

    def read(name: str) -> torch.nn.Parameter:
        return torch.nn.Parameter(stored.read(name).to(device, dtype), requires_grad=False)

    table = read(EMBEDDINGS)
    yield EMBEDDINGS, table
    yield HEAD, table if model.config.tie_word_embeddings else read(HEAD)
    for name in names:
        if name not in (HEAD, EMBEDDINGS):
            yield name, read(name)
