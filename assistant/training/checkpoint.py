"""A run's factors and optimiser state on disk. Nothing in the file depends on a device."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from assistant.errors import StorageError
from assistant.saving import save_atomically


@dataclass(frozen=True)
class Checkpoint:
    run: str  # a digest of all that decides the run
    done: int  # steps
    tensors: Mapping[str, torch.Tensor] = field(repr=False)


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    """For its owner alone, since it was learned from their text."""
    metadata = {"run": checkpoint.run, "done": str(checkpoint.done), "digest": _digest(checkpoint)}
    save_atomically(path, save(dict(checkpoint.tensors), metadata=metadata), private=True)


def load_checkpoint(path: Path) -> Checkpoint:
    """Raises `StorageError` unless it is just as it was saved."""
    try:
        # A mapped file could not be replaced on Windows while its tensors were in use.
        with safe_open(path, framework="pt", backend="pread") as file:
            metadata, names = file.metadata() or {}, file.keys()
            tensors = {name: file.get_tensor(name) for name in names}
        checkpoint = Checkpoint(metadata["run"], int(metadata["done"]), tensors)
        if metadata["digest"] == _digest(checkpoint):
            return checkpoint
    except (OSError, SafetensorError, KeyError, ValueError, TypeError) as error:
        raise StorageError(f"{path} cannot be read as a checkpoint") from error
    raise StorageError(f"{path} is damaged")


def _digest(checkpoint: Checkpoint) -> str:
    digest = hashlib.sha256(f"{checkpoint.run} {checkpoint.done}".encode())
    for name, tensor in sorted(checkpoint.tensors.items()):
        digest.update(f"{name} {tensor.dtype} {tuple(tensor.shape)}".encode())
        digest.update(tensor.numpy().tobytes())
    return digest.hexdigest()
