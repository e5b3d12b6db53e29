"""Formality in [-1, 1]: a fine-tuned sentence encoder, three dense layers and tanh."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from assistant.models.adapter import Matrix
from assistant.paths import RESOURCES
from assistant.rewriting.scores.encoder import Encoder
from assistant.rewriting.scores.parts import in_parts
from assistant.rewriting.scores.surface import surface_features
from assistant.text.words.informal import informal_words

SHIPPED = RESOURCES / "scorers" / "formality"
HEAD_FILE = "head.safetensors"
_REMEMBERED = 256  # texts; every score of a candidate then shares one encoding
# People rate any short sentence low, which would put good ones below zero. So a whole sentence with
# no informal word keeps only a share of a negative value, and is lifted more than other text is.
# All this comes before the tanh.
_SHARE_OF_NEGATIVE, WELL_FORMED_LIFT, _OTHER_LIFT = 0.22, 0.1, 0.03


class Formality:
    def __init__(
        self, folder: Path = SHIPPED, frozen: Callable[[str], Matrix] | None = None
    ) -> None:
        """With `frozen`, the head reads that encoder's vectors alone, as in the paper."""
        head = load_file(folder / HEAD_FILE)
        # Named by place in a torch Sequential, where an activation follows each dense layer.
        self._layers = [(head[f"{place}.weight"], head[f"{place}.bias"]) for place in (0, 2, 4)]
        encode: Callable[[str], NDArray[Any]] = frozen or partial(_encode, Encoder(folder))
        self._is_calibrated = not frozen
        self._encoded = lru_cache(_REMEMBERED)(encode)

    def __call__(self, text: str) -> float:
        return fmean(self._part(part) for (part,) in in_parts(text))

    def features(self, text: str) -> Matrix:
        """The encoder's vector and the surface features, which the style scores read too."""
        parts = [self._encoded(part) for (part,) in in_parts(text)]
        return np.asarray(np.mean(parts, axis=0), dtype=np.float32)

    def _part(self, text: str) -> float:
        values = self._encoded(text)
        for weight, bias in self._layers[:-1]:
            values = np.maximum(weight @ values + bias, 0)
        weight, bias = self._layers[-1]
        value = float((weight @ values + bias)[0])
        return float(np.tanh(_calibrated(value, text) if self._is_calibrated else value))


def _calibrated(value: float, text: str) -> float:
    if _is_well_formed(text):
        return max(value, _SHARE_OF_NEGATIVE * value) + WELL_FORMED_LIFT
    return value + _OTHER_LIFT


def _is_well_formed(text: str) -> bool:
    is_whole = text[:1].isupper() and text.rstrip('"”').endswith((".", "?"))
    return is_whole and not informal_words(text)


def _encode(encoder: Encoder, text: str) -> NDArray[np.float64]:
    return np.concatenate([encoder(text), surface_features(text)])
