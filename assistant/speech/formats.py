"""Which files are recordings. Quick to import, since it loads no decoder."""

from pathlib import Path

SUFFIXES = (".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a")
NAMES = "WAV, FLAC, Ogg, MP3 or M4A"


def is_audio(path: Path) -> bool:
    """By its name alone."""
    return path.suffix.lower() in SUFFIXES
