"""How the inputs of a base's linear layers are spread on rewriting tasks."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from assistant.models.adapter import Matrix
from assistant.paths import RESOURCES
from assistant.saving import save_atomically

# One layer of each group that shares an input.
MEASURED_LAYERS = ("q_proj", "o_proj", "gate_proj", "down_proj", "lm_head")


@dataclass(frozen=True, eq=False)
class Spread:
    """A value for each input channel."""

    mean: Matrix
    deviation: Matrix


def calibration_file(base: str) -> Path:
    return RESOURCES / "calibration" / f"{base}.safetensors"


def save_calibration(spreads: Mapping[str, Spread], path: Path) -> None:
    tensors = {
        name: np.stack([spread.mean, spread.deviation]).astype(np.float16)
        for name, spread in spreads.items()
    }
    save_atomically(path, save(tensors))


def load_calibration(path: Path) -> dict[str, Spread]:
    return {name: Spread(*rows.astype(np.float32)) for name, rows in load_file(path).items()}
