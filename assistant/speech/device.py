"""Settles what Whisper runs on."""

from assistant.options import Options
from assistant.preferences.device import device_for


def speech_device(choice: str) -> str:
    """As torch names it, for "auto", "cpu" or "gpu". It is where a base would run."""
    return device_for(Options(device=choice))
