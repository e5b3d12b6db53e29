"""An adapter's factors as tensors to train, under peft's names. They are always on the CPU."""

from collections.abc import Mapping

import torch

from assistant.models.adapter import Adapter, Factors

SCALING = 2  # LoRA's alpha / r
_DOWN, _UP = ".lora_A.default.weight", ".lora_B.default.weight"


def first_factors(
    layers: Mapping[str, tuple[int, int]], rank: int, seed: int, start: Adapter | None
) -> dict[str, torch.Tensor]:
    """Those of `start`, or else LoRA's own beginning, which changes nothing."""
    chance = torch.Generator().manual_seed(seed)
    factors: dict[str, torch.Tensor] = {}
    for name, (outputs, inputs) in layers.items():
        bound = inputs**-0.5
        down = torch.empty(rank, inputs).uniform_(-bound, bound, generator=chance)
        up = torch.zeros(outputs, rank)
        if start and name in start.layers:
            down.copy_(torch.from_numpy(start.layers[name].down))
            up.copy_(torch.from_numpy(start.layers[name].up / SCALING))
        factors |= {name + _DOWN: down.requires_grad_(), name + _UP: up.requires_grad_()}
    return factors


def as_layers(factors: Mapping[str, torch.Tensor]) -> dict[str, Factors]:
    names = [name.removesuffix(_DOWN) for name in factors if name.endswith(_DOWN)]
    return {
        name: Factors(
            factors[name + _DOWN].detach().numpy().copy(),
            factors[name + _UP].detach().numpy() * SCALING,
        )
        for name in names
    }
