"""A token embedding table kept on disk, so that only the rows in use take memory."""

import json
import weakref
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from assistant.models.adapter import Matrix, quantise_rows

_FILE = "embeddings.safetensors"


def save_embeddings(table: Matrix, folder: Path, *, fine: bool = False) -> None:
    """In 8 bits, or 16 if `fine`. The first is enough to read tokens by, but not to score them."""
    ones = np.ones((len(table), 1), np.float32)
    rows, scales = (table.astype(np.float16), ones) if fine else quantise_rows(table)
    (folder / _FILE).write_bytes(save({"rows": rows, "scales": scales}))


class Embeddings:
    """Rows are read and not mapped, since the system maps megabytes around each one."""

    def __init__(self, folder: Path) -> None:
        with safe_open(folder / _FILE, framework="numpy", backend="pread") as tensors:
            self._scales = tensors.get_tensor("scales")
        self._file = file = (folder / _FILE).open("rb")
        weakref.finalize(self, file.close)
        rows = json.loads(file.read(int.from_bytes(file.read(8), "little")))["rows"]
        self._kind = np.dtype(np.float16 if rows["dtype"] == "F16" else np.int8)
        self._start = file.tell() + rows["data_offsets"][0]
        self._row_bytes = rows["shape"][1] * self._kind.itemsize

    def look_up(self, tokens: Iterable[int]) -> Matrix:
        return np.vstack([self._row(int(token)) for token in tokens])

    def _row(self, token: int) -> Matrix:
        self._file.seek(self._start + token * self._row_bytes)
        row = np.frombuffer(self._file.read(self._row_bytes), self._kind)
        return np.asarray(row * self._scales[token], np.float32)
