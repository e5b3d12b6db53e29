"""The memory of each device, and a GPU's failures. torch is imported only for a GPU."""

import gc
import sys
from contextlib import suppress

import psutil

from assistant.models.heap import return_freed_memory

# Bytes that a GPU needs beside a base's weights.
FOR_REWRITING = 0.8e9  # the cache, the adapter, one widened layer and the logits
FOR_TRAINING = 2e9  # a pass that recomputes its layers, and the logits with their gradients

# torch raises most of these as a plain `RuntimeError`.
_SIGNS_OF_NO_MEMORY = (
    "out of memory",
    "alloc_failed",
    "allocation_failed",
    "invalid buffer size",
    "can't allocate memory",
    "not enough memory",
)
_GPU_LIBRARIES = ("CUDA", "CUBLAS", "cuDNN", "CUDNN", "MPS")


def is_lack_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or (
        isinstance(error, RuntimeError)
        and any(sign in str(error).lower() for sign in _SIGNS_OF_NO_MEMORY)
    )


def gpu_failure(error: RuntimeError) -> str | None:
    """In words, if it is one that the CPU would not have. A sleep can also end a GPU's work."""
    if is_lack_of_memory(error):
        return "the GPU ran out of memory"
    return "the GPU failed" if any(name in str(error) for name in _GPU_LIBRARIES) else None


def release_memory() -> None:
    """Gives back to the system what models that are no longer referred to held."""
    gc.collect()  # torch's modules refer to each other.
    return_freed_memory()
    if not (torch := sys.modules.get("torch")):
        return
    with suppress(RuntimeError):  # After some failures, CUDA refuses every call.
        torch.cuda.empty_cache()
        if torch.backends.mps.is_available():
            torch.mps.empty_cache()


def free_memory(device: str) -> int:
    """In bytes, on a device as torch names it."""
    available = int(psutil.virtual_memory().available)
    if device == "cpu":
        return available
    import torch

    if device == "mps":  # It has a share of the memory that every other program uses too.
        return max(0, min(available, total_memory(device) - torch.mps.driver_allocated_memory()))
    try:
        return int(torch.cuda.mem_get_info()[0])
    except RuntimeError:  # Asking takes memory too, which a full card does not have.
        return 0


def total_memory(device: str) -> int:
    """In bytes."""
    if device == "cpu":
        return int(psutil.virtual_memory().total)
    import torch

    if device == "cuda":
        return int(torch.cuda.get_device_properties(device).total_memory)
    return int(torch.mps.recommended_max_memory())


def least_memory(parameters: int, reserved: float) -> int:
    """For a base in 8 bits, whose embeddings and scales add a little."""
    return round(1.15 * parameters + reserved)
