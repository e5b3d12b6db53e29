"""Formality in [-1, 1]: a fine-tuned sentence encoder, three dense layers and tanh."""

from pathlib import Path
from statistics import fmean

import numpy as np
from safetensors.numpy import load_file

from assistant.paths import RESOURCES
from assistant.scores.encoder import Encoder
from assistant.scores.parts import in_parts
from assistant.scores.surface import surface_features

SHIPPED = RESOURCES / "scorers" / "formality"
HEAD_FILE = "head.safetensors"


class Formality:
    def __init__(self, folder: Path = SHIPPED) -> None:
        self._encoder = Encoder(folder)
        head = load_file(folder / HEAD_FILE)
        # Named by place in a torch Sequential, where an activation follows each dense layer.
        self._layers = [(head[f"{place}.weight"], head[f"{place}.bias"]) for place in (0, 2, 4)]

    def __call__(self, text: str) -> float:
        return fmean(self._part(part) for (part,) in in_parts(text))

    def _part(self, text: str) -> float:
        values = np.concatenate([self._encoder(text), surface_features(text)])
        for weight, bias in self._layers[:-1]:
            values = np.maximum(weight @ values + bias, 0)
        weight, bias = self._layers[-1]
        return float(np.tanh(weight @ values + bias)[0])
