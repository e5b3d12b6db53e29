"""Where training runs, and the memory there. torch is imported only if there may be a GPU."""

import sys

import psutil

from assistant import nvidia
from assistant.userdata.preferences.device import free_cuda_memory, torch_device


def training_device(setting: str) -> str:
    """For `Options.device`: "cuda", else "mps", else "cpu".

    Raises `InputError` if the GPU is asked for and there is none.
    """
    return torch_device(setting, ask_torch=sys.platform == "darwin" or nvidia.has_driver())


def free_memory(device: str) -> int:
    """In bytes."""
    if device == "cuda":
        return free_cuda_memory()
    available = int(psutil.virtual_memory().available)
    if device == "cpu":
        return available
    import torch

    # Apple's GPU has a share of the memory that every other program uses too.
    return max(0, min(available, total_memory(device) - torch.mps.driver_allocated_memory()))


def total_memory(device: str) -> int:
    """In bytes."""
    if device == "cpu":
        return int(psutil.virtual_memory().total)
    import torch

    if device == "cuda":
        return int(torch.cuda.get_device_properties(device).total_memory)
    return int(torch.mps.recommended_max_memory())
