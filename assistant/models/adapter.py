"""LoRA adapters as plain arrays, and the file that holds one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from assistant.errors import ModelError
from assistant.saving import save_atomically

FORMAT_VERSION = 1
TARGET_LAYERS = ("q_proj", "k_proj", "v_proj", "o_proj")

Matrix = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Factors:
    """One layer's increment, `up @ down`. LoRA's alpha / r is already folded into `up`."""

    down: Matrix  # (rank, inputs)
    up: Matrix  # (outputs, rank)


@dataclass(frozen=True, eq=False)
class Adapter:
    base: str
    prompt_version: int
    layers: Mapping[str, Factors]  # by module name, such as model.layers.0.self_attn.q_proj


def blend(weighted: Sequence[tuple[Adapter, float]]) -> dict[str, Factors]:
    """The exact weighted sum of increments: factors side by side, so the ranks add up."""
    parts: dict[str, list[Factors]] = {}
    for adapter, weight in weighted:
        for name, factors in adapter.layers.items():
            parts.setdefault(name, []).append(
                Factors(factors.down, factors.up * np.float32(weight))
            )
    return {
        name: Factors(np.vstack([f.down for f in stack]), np.hstack([f.up for f in stack]))
        for name, stack in parts.items()
    }


def quantise_rows(rows: Matrix) -> tuple[NDArray[np.int8], Matrix]:
    """Whole numbers, and the column of scales that they are to be multiplied by."""
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-12) / 127
    return np.rint(rows / scales).astype(np.int8, order="C"), scales


def save_adapter(adapter: Adapter, path: Path) -> None:
    """Write the factors as int8, with one scale for each rank-one component."""
    tensors: dict[str, NDArray[np.generic]] = {}
    for name, factors in adapter.layers.items():
        for side, rows in (("down", factors.down), ("up", factors.up.T)):
            tensors[f"{name}.{side}"], tensors[f"{name}.{side}_scale"] = quantise_rows(rows)
    card = {"format": FORMAT_VERSION, "base": adapter.base, "prompt": adapter.prompt_version}
    save_atomically(path, save(tensors, metadata={"inkshift": json.dumps(card)}))


def load_adapter(path: Path) -> Adapter:
    try:
        with safe_open(path, framework="numpy") as file:
            card = json.loads((file.metadata() or {})["inkshift"])
            if card["format"] > FORMAT_VERSION:
                raise ModelError(f"{path} was made by a newer Inkshift; update to use it")

            def rows(key: str) -> Matrix:
                return np.asarray(
                    file.get_tensor(key) * file.get_tensor(f"{key}_scale"), dtype=np.float32
                )

            keys = file.keys()
            names = [key.removesuffix(".down") for key in keys if key.endswith(".down")]
            layers = {name: Factors(rows(f"{name}.down"), rows(f"{name}.up").T) for name in names}
            return Adapter(card["base"], card["prompt"], layers)
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise ModelError(f"the adapter {path} is missing or damaged: {error}") from error


def adapter_base(path: Path) -> str | None:
    """The base that the file names, with no tensor read. None if it is not a sound adapter."""
    try:
        with safe_open(path, framework="numpy") as file:
            return str(json.loads((file.metadata() or {})["inkshift"])["base"])
    except (OSError, SafetensorError, KeyError, ValueError):
        return None
