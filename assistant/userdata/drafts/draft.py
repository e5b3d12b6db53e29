"""Unsaved text, with all that it takes to save it as its file came."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Draft:
    text: str = field(repr=False)
    path: Path | None = None
    original: bytes = field(default=b"", repr=False)  # the file as it was opened
    digest: str = ""  # SHA-256 of the file as it was last read or written
    track_changes: bool = False
