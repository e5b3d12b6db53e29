"""Settles which runtime runs the base, and on what, from the options and this computer."""

import sys
import warnings
from functools import cache

from assistant import nvidia
from assistant.errors import InputError
from assistant.models.added import is_backbone
from assistant.models.gpu import FOR_REWRITING, free_memory, least_memory
from assistant.models.manifest import BASES
from assistant.userdata.options import Options

_FOR_SPEECH = 2e9  # bytes on a GPU, for Whisper's largest size here


def runtime_for(options: Options) -> str:
    """Either "onnx" or "torch". A GPU that is asked for need not be present."""
    if is_backbone(options.model):
        if options.runtime == "onnx":
            raise InputError("the onnx runtime runs no added model; leave out --runtime")
        return "torch"
    if options.runtime != "auto":
        return options.runtime
    needed = least_memory(BASES[options.model].parameters, FOR_REWRITING)
    return "torch" if _takes_gpu(options.device, needed) else "onnx"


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


def training_device(setting: str) -> str:
    """Any GPU trains faster than the CPU. torch is imported only if there may be one."""
    return torch_device(setting, ask_torch=sys.platform == "darwin" or nvidia.has_driver())


def speech_device(setting: str) -> str:
    return torch_device(setting) if _takes_gpu(setting, _FOR_SPEECH) else "cpu"


def _takes_gpu(setting: str, needed: float) -> bool:
    return setting == "gpu" or (setting == "auto" and _cuda_memory() >= needed)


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
def _cuda_memory() -> int:
    """The bytes that were free before this process loaded anything, or 0 with no usable card.

    torch takes seconds to import, so it is asked only where an NVIDIA driver is installed.
    """
    return free_memory("cuda") if nvidia.has_driver() and _best_device() == "cuda" else 0
