"""What the system says of NVIDIA's cards and driver. Nothing here imports torch."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_DRIVER_FILES = (
    Path("/proc/driver/nvidia/version"),
    Path("/usr/lib/wsl/lib/libcuda.so.1"),
    Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "nvcuda.dll"),
)
_PCI_DEVICES = Path("/sys/bus/pci/devices")
_VENDOR, _DISPLAY_CLASS = "0x10de", "0x03"
_PATIENCE = 15  # seconds; a card that sleeps must be woken first


@dataclass(frozen=True)
class Driver:
    cuda: tuple[int, int] | None  # the newest that it runs, if it says
    failure: str = ""  # in its own words, if it does not work


def has_driver() -> bool:
    return bool(shutil.which("nvidia-smi")) or any(map(os.path.exists, _DRIVER_FILES))


def has_card() -> bool:
    """Only Linux lists a card that has no driver."""
    for device in _PCI_DEVICES.glob("*"):
        with suppress(OSError):
            vendor, kind = ((device / name).read_text("ascii") for name in ("vendor", "class"))
            if vendor.strip() == _VENDOR and kind.startswith(_DISPLAY_CLASS):
                return True
    return False


def ask_driver() -> Driver:
    program = shutil.which("nvidia-smi")
    if program is None:
        return Driver(None)
    try:
        answer = subprocess.run(
            [program],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE,
        )
    except subprocess.TimeoutExpired:
        return Driver(None, "nvidia-smi does not answer")
    except OSError as error:
        return Driver(None, f"nvidia-smi does not start: {error.strerror or error}")
    if found := re.search(r"CUDA (?:UMD )?Version\s*:\s*(\d+)\.(\d+)", answer.stdout):
        return Driver((int(found[1]), int(found[2])))
    if answer.returncode == 0:
        return Driver(None)
    lines = (answer.stdout + answer.stderr).strip().splitlines()
    return Driver(None, lines[0] if lines else f"nvidia-smi exits with {answer.returncode}")


def is_built_for(capability: tuple[int, int], architectures: Sequence[str]) -> bool:
    """Whether a torch with these `architectures`, such as "sm_86", has code for a card.

    Machine code (sm) runs on later cards of its generation, and PTX (compute) on all later cards.
    A build that names neither, such as AMD's, is taken on trust.
    """
    built = _code(architectures)
    return not built or any(
        least <= capability and (kind == "compute" or least[0] == capability[0])
        for kind, least in built
    )


def oldest_built_for(architectures: Sequence[str]) -> tuple[int, int]:
    return min(least for _, least in _code(architectures))


def _code(architectures: Sequence[str]) -> list[tuple[str, tuple[int, int]]]:
    found = re.findall(r"\b(sm|compute)_(\d+)(\d)", " ".join(architectures))
    return [(kind, (int(major), int(minor))) for kind, major, minor in found]
