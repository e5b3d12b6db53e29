"""Settles which runtime runs the base, and on what, from the options and this computer."""

import shutil
from functools import cache

from assistant.errors import InputError
from assistant.options import Options

_GPU_MEMORY_NEEDED = 5e9  # bytes free, for `best` in half precision


def runtime_for(options: Options) -> str:
    """Either "onnx" or "torch". A GPU that is asked for need not be present."""
    if options.runtime != "auto":
        return options.runtime
    on_gpu = options.device == "gpu" or (options.device == "auto" and _has_roomy_gpu())
    return "torch" if on_gpu else "onnx"


def device_for(options: Options) -> str:
    """As torch names it. Raises `InputError` if the GPU is asked for and cannot be used."""
    if runtime_for(options) == "onnx":
        if options.device == "gpu":
            raise InputError("the onnx runtime runs only on the CPU; for the GPU, take torch")
        return "cpu"
    device = "cpu" if options.device == "cpu" else _best_device()
    if options.device == "gpu" and device == "cpu":
        raise InputError(
            "no NVIDIA or Apple GPU was found that torch can use; "
            "set the device to automatic or CPU, in Preferences or with --device"
        )
    return device


def _best_device() -> str:
    from assistant.runtimes.reference import best_device  # takes seconds, so only when needed

    return best_device()


@cache
def _has_roomy_gpu() -> bool:
    """torch takes seconds to import, so it is asked only where an NVIDIA driver is installed."""
    if not shutil.which("nvidia-smi"):
        return False
    import torch

    return torch.cuda.is_available() and torch.cuda.mem_get_info()[0] >= _GPU_MEMORY_NEEDED
