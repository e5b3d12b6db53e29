"""Reads a base's published weights one tensor at a time, from a single file or from shards."""

from pathlib import Path

import torch
from safetensors import safe_open

EMBEDDINGS, HEAD = "model.embed_tokens", "lm_head"


class Weights:
    def __init__(self, folder: Path) -> None:
        self._files: dict[str, Path] = {}
        for path in folder.glob("model*.safetensors"):
            with safe_open(path, framework="pt") as file:
                self._files |= dict.fromkeys(file.keys(), path)

    @property
    def layers(self) -> list[str]:
        return sorted(key.removesuffix(".weight") for key in self._files)

    def read(self, layer: str) -> torch.Tensor:
        """An output head that is tied to the embeddings is not stored, and is read from them."""
        key = f"{layer}.weight"
        if layer == HEAD and key not in self._files:
            return self.read(EMBEDDINGS)
        # Pages of a mapped file would count as the process's own until it was closed.
        with safe_open(self._files[key], framework="pt", backend="pread") as file:
            tensor: torch.Tensor = file.get_tensor(key)
        return tensor
