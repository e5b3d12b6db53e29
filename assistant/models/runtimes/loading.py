"""Loads a frozen base into torch one layer at a time, in 8 bits where a GPU is short of memory."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedModel

from assistant.models.runtimes.weights import EMBEDDINGS, HEAD, Weights

Multiply = Callable[[torch.Tensor], torch.Tensor]

_GROUP = 64  # weights that share a scale
_LARGEST = 127


class FrozenLinear(torch.nn.Linear):
    """Stands in for `layer`, with `forth` as its product and `back` as that of its transpose."""

    def __init__(
        self, layer: torch.nn.Linear, forth: Multiply, back: Multiply, device: str = "cpu"
    ) -> None:
        super().__init__(layer.in_features, layer.out_features, bias=False, device="meta")
        # peft reads the device and type of its factors from this.
        self.weight = torch.nn.Parameter(torch.empty(0, 0, device=device), requires_grad=False)
        self._products = forth, back

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        multiply: Callable[..., torch.Tensor] = _Product.apply
        return multiply(x, *self._products)


class _Product(torch.autograd.Function):
    """Saves nothing for the backward pass, where autograd would keep every widened weight."""

    @staticmethod
    def forward(ctx: Any, x: torch.Tensor, forth: Multiply, back: Multiply) -> torch.Tensor:
        ctx.back = back
        return forth(x)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return ctx.back(gradient), None, None


class EightBitWeight:
    """A weight as whole numbers with a scale for each group, widened again for every product."""

    def __init__(self, weight: torch.Tensor, storage_device: str) -> None:
        groups = weight.float().unflatten(1, (-1, math.gcd(weight.shape[1], _GROUP)))
        self._scales = (groups.abs().amax(dim=2, keepdim=True) / _LARGEST).to(weight.dtype)
        whole = (groups / self._scales).nan_to_num_().round_().clamp_(-_LARGEST, _LARGEST)
        self.whole = whole.to(torch.int8).to(storage_device)

    def forth(self, x: torch.Tensor) -> torch.Tensor:
        return x.to(self._scales.dtype) @ self._widened().T

    def back(self, gradient: torch.Tensor) -> torch.Tensor:
        return gradient @ self._widened()

    def _widened(self) -> torch.Tensor:
        return torch.flatten(self.whole.to(self._scales.device) * self._scales, 1)


def load_within(
    folder: Path, device: str, dtype: torch.dtype, room: float = math.inf
) -> PreTrainedModel:
    """For a device that computes in `dtype`, and has `room` bytes for the weights.

    If they do not fit, all but the embeddings and the output head are kept in 8 bits. Those that
    still do not fit stay in the computer's memory, and are copied over for each product.
    """
    model = skeleton(folder)
    fits = weight_bytes(model, dtype) <= room
    for name, weight in read_weights(model, folder, device, dtype):
        layer = model.get_submodule(name)
        if fits or name == HEAD or not isinstance(layer, torch.nn.Linear):
            layer.weight = weight
            room -= 0 if name == HEAD and model.config.tie_word_embeddings else weight.nbytes
        else:
            room -= weight.numel() + weight.nbytes / _GROUP
            # Apple's GPU has no memory but the computer's.
            rounded = EightBitWeight(weight, device if room >= 0 or device == "mps" else "cpu")
            model.set_submodule(name, FrozenLinear(layer, rounded.forth, rounded.back, device))
    model.model.rotary_emb.to(device)
    return model


def weight_bytes(model: PreTrainedModel, dtype: torch.dtype) -> int:
    return int(sum(weight.numel() for weight in model.parameters()) * dtype.itemsize)


def skeleton(folder: Path) -> PreTrainedModel:
    """A base whose weights take no memory yet."""
    config = AutoConfig.from_pretrained(folder, local_files_only=True)
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config)
    # Its frequencies are computed, not stored.
    model.model.rotary_emb = type(model.model.rotary_emb)(config)
    return model.eval()


def read_weights(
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
