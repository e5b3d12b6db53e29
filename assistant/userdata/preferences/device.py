"""Settles which runtime runs the base, and on what, from the options and this computer."""

import warnings
from functools import cache

from assistant import nvidia
from assistant.errors import InputError
from assistant.models.added import is_backbone
from assistant.userdata.options import Options

_GPU_MEMORY_NEEDED = 5e9  # bytes free, for `best` in half precision


def runtime_for(options: Options) -> str:
    """Either "onnx" or "torch". A GPU that is asked for need not be present."""
    if is_backbone(options.model):
        if options.runtime == "onnx":
            raise InputError("the onnx runtime runs only best and quick; leave out --runtime")
        return "torch"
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
    return torch_device(options.device)


def torch_device(setting: str, *, ask_torch: bool = True) -> str:
    """The device for "auto", "cpu" or "gpu". Without `ask_torch`, there is known to be no GPU."""
    device = _best_device() if ask_torch and setting != "cpu" else "cpu"
    if setting == "gpu" and device == "cpu":
        raise InputError(
            "no NVIDIA or Apple GPU was found that torch can use (`inkshift doctor` says why); "
            "set the device to automatic or CPU, in Preferences or with --device"
        )
    return device


def free_cuda_memory() -> int:
    import torch

    try:
        return int(torch.cuda.mem_get_info()[0])
    except RuntimeError:  # Asking takes memory too, which a full card does not have.
        return 0


def _best_device() -> str:
    import torch  # takes seconds, so only when needed

    # torch warns of a driver or card that it cannot use. `doctor` tells that, with the remedy.
    with warnings.catch_warnings(action="ignore"):
        try:
            if torch.cuda.is_available() and nvidia.is_built_for(
                torch.cuda.get_device_capability(), torch.cuda.get_arch_list()
            ):
                return "cuda"
        except RuntimeError:
            return "cpu"
    return "mps" if torch.backends.mps.is_available() else "cpu"


@cache
def _has_roomy_gpu() -> bool:
    """torch takes seconds to import, so it is asked only where an NVIDIA driver is installed."""
    return (
        nvidia.has_driver()
        and _best_device() == "cuda"
        and free_cuda_memory() >= _GPU_MEMORY_NEEDED
    )


def speech_device(choice: str) -> str:
    """As torch names it, for "auto", "cpu" or "gpu". It is where a base would run."""
    return device_for(Options(device=choice))
