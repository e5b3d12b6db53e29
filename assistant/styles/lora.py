"""An adapter as the two files that peft reads and writes."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from assistant.errors import InputError
from assistant.models.adapter import Adapter, Factors, Matrix
from assistant.models.added import Backbone

CONFIG_FILE = "adapter_config.json"
WEIGHTS_FILE = "adapter_model.safetensors"
MAX_RANK = 64

# Trained factors stay under 1. Far larger ones overflow, and then no logit is a number.
_MAX_FACTOR = 1000
# With any of these, the increment is not alpha / r times B @ A.
_VARIANTS = ("use_dora", "use_rslora", "rank_pattern", "alpha_pattern")


def _key(layer: str, side: str) -> str:
    return f"base_model.model.{layer}.lora_{side}.weight"


def peft_files(adapter: Adapter, backbone: Backbone | None = None) -> dict[str, bytes]:
    """Alpha equals the rank, since the scaling is in the factors."""
    rank = max(len(factors.down) for factors in adapter.layers.values())
    tensors: dict[str, Matrix] = {}
    for layer, factors in adapter.layers.items():
        spare = rank - len(factors.down)
        # safetensors writes an array's memory as it lies, and `up` is a transposed view.
        up = np.ascontiguousarray(np.pad(factors.up, ((0, 0), (0, spare))))
        down = np.ascontiguousarray(np.pad(factors.down, ((0, spare), (0, 0))))
        tensors |= {_key(layer, "A"): down, _key(layer, "B"): up}
    config = {
        "peft_type": "LORA",
        "task_type": "CAUSAL_LM",
        "base_model_name_or_path": adapter.base,
        "r": rank,
        "lora_alpha": rank,
        "lora_dropout": 0.0,
        "bias": "none",
        "target_modules": sorted({layer.rpartition(".")[2] for layer in adapter.layers}),
        "inference_mode": True,
    }
    if backbone:
        config |= {
            "task_type": "SEQ_2_SEQ_LM" if backbone.encoder_decoder else "CAUSAL_LM",
            "target_modules": sorted(adapter.layers),  # GPT-2's "c_proj" is two kinds of layer.
            "fan_in_fan_out": backbone.transposed,
        }
    return {
        CONFIG_FILE: json.dumps(config, indent=2).encode(),
        WEIGHTS_FILE: save(tensors, metadata={"format": "pt"}),
    }


def from_peft(config: Mapping[str, Any], weights: bytes, like: Adapter, name: str) -> Adapter:
    """It must have the base and the layers of `like`. `name` is its file's, for errors."""
    if (base := config.get("base_model_name_or_path")) != like.base:
        raise InputError(f"{name} was made for another base, {base!r}, not for {like.base}")
    rank, alpha = config.get("r"), config.get("lora_alpha")
    if config.get("peft_type") != "LORA" or any(config.get(key) for key in _VARIANTS):
        raise InputError(f"{name} holds a kind of adapter other than plain LoRA")
    if not (isinstance(rank, int) and 1 <= rank <= MAX_RANK):
        raise InputError(f"{name} has an adapter whose rank is not from 1 to {MAX_RANK}")
    if not (isinstance(alpha, int | float) and 0 < alpha <= _MAX_FACTOR):
        raise InputError(f"{name} is damaged: its adapter's lora_alpha is missing or unusable")
    try:
        tensors: dict[str, NDArray[Any]] = load(weights)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{name} is damaged: its adapter's weights cannot be read") from error

    def take(key: str, *shape: int) -> Matrix:
        tensor = tensors.pop(key, None)
        if tensor is None or tensor.shape != shape or tensor.dtype.kind != "f":
            fault = "is missing" if tensor is None else f"is not {shape} real numbers"
            raise InputError(f"{name} does not fit {like.base}: {key} {fault}")
        if not (np.abs(tensor) <= _MAX_FACTOR).all():
            raise InputError(f"{name} is damaged: {key} has numbers that are huge or not finite")
        return tensor.astype(np.float32)

    layers = {
        layer: Factors(
            take(_key(layer, "A"), rank, factors.down.shape[1]),
            take(_key(layer, "B"), len(factors.up), rank) * np.float32(alpha / rank),
        )
        for layer, factors in like.layers.items()
    }
    if tensors:
        raise InputError(f"{name} does not fit {like.base}: it also has {min(tensors)!r}")
    return Adapter(like.base, like.prompt_version, layers)
