"""A token embedding table kept on disk as int8, so that only the rows in use take memory."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from assistant.models.adapter import Matrix, quantise_rows

_FILE = "embeddings.safetensors"


def save_embeddings(table: Matrix, folder: Path) -> None:
    rows, scales = quantise_rows(table)
    (folder / _FILE).write_bytes(save({"rows": rows, "scales": scales}))


class Embeddings:
    def __init__(self, folder: Path) -> None:
        self._file = safe_open(folder / _FILE, framework="numpy")
        self._scales = self._file.get_tensor("scales")

    def look_up(self, tokens: Iterable[int]) -> Matrix:
        rows = self._file.get_slice("rows")
        return np.vstack([rows[token : token + 1] * self._scales[token] for token in tokens])
