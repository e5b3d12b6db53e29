"""Which files are recordings. Quick to import: the decoders are loaded only to check a file."""

from pathlib import Path

SUFFIXES = (".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a")
NAMES = "WAV, FLAC, Ogg, MP3 or M4A"


def is_audio(path: Path) -> bool:
    """By its name alone."""
    return path.suffix.lower() in SUFFIXES


def require_audio(path: Path) -> float:
    """The length in seconds. Raises `InputError` if the file is unreadable, empty or too long.

    Damage further in is found only by transcribing it.
    """
    from assistant.speech.recording import open_recording

    with open_recording(path) as recording:
        next(recording.blocks(), None)
        return recording.seconds
