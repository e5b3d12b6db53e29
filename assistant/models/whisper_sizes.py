"""The sizes of Whisper that the user can choose from."""

import platform
import sys

import psutil

from assistant.errors import InputError

SIZES = ("auto", "tiny", "base", "small")

_LEAST_MEMORY = 5e9  # bytes, for small beside the base that rewrites
_LEAST_CORES = 2


def settled(size: str, device: str) -> str:
    """The size to load on `device`, which is as torch names it."""
    if size not in SIZES:
        raise InputError(f"unknown speech model {size!r}; choose from {', '.join(SIZES)}")
    if size == "auto":
        return "small" if device != "cpu" or small_keeps_up() else "base"
    return size


def small_keeps_up() -> bool:
    """With speech, on this computer's CPU."""
    cores = psutil.cpu_count() or 1
    if cores < _LEAST_CORES or psutil.virtual_memory().total < _LEAST_MEMORY:
        return False
    is_apple_silicon = sys.platform == "darwin" and platform.machine() == "arm64"
    return is_apple_silicon or _has_avx2()


def _has_avx2() -> bool:
    """The 8-bit products need it. torch could tell too, but takes seconds to import."""
    import numpy as np

    extensions = np.show_config(mode="dicts").get("SIMD Extensions", {})
    found = {*extensions.get("baseline", ()), *extensions.get("found", ())}
    return not found.isdisjoint({"AVX2", "X86_V3"})  # numpy 2.4 changed the name.
