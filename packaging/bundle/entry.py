"""Where a bundle starts, and so does each process that it spawns."""

import ctypes.util
import multiprocessing
import os
import sys
from pathlib import Path


def _prefer_bundled_port_audio() -> None:
    """sounddevice asks `find_library`, which on Linux knows only the system's libraries."""
    bundled = Path(__file__).with_name("libportaudio.so.2")
    find_library = ctypes.util.find_library

    def find(name: str) -> str | None:
        return str(bundled) if name == "portaudio" else find_library(name)

    if bundled.exists():
        ctypes.util.find_library = find


def _give_missing_streams() -> None:
    """A windowed program on Windows has none, and libraries write to them without looking."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


if __name__ == "__main__":
    _prefer_bundled_port_audio()
    _give_missing_streams()
    multiprocessing.freeze_support()  # A worker goes no further.

    from assistant.cli.main import main

    sys.exit(main())
