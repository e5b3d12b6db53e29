"""The sizes of Whisper that the user can choose from."""

from assistant.errors import InputError

SIZES = ("auto", "tiny", "base", "small")


def settled(size: str, device: str) -> str:
    """The size to load on `device`, which is as torch names it."""
    if size not in SIZES:
        raise InputError(f"unknown speech model {size!r}; choose from {', '.join(SIZES)}")
    if size == "auto":
        return "base" if device == "cpu" else "small"
    return size
