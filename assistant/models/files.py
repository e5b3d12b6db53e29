"""Hashing files, and bringing them in from elsewhere on this computer."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from assistant.models.manifest import File
from assistant.results import Progress
from assistant.work import Work

_BLOCK = 1 << 20  # bytes


def digest(path: Path, activity: str) -> Work[str | None]:
    """The file's SHA-256, or None if it cannot be read."""
    sha256 = hashlib.sha256()
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            while block := file.read(_BLOCK):
                sha256.update(block)
                # Small files are over too soon to be worth a line on the screen.
                if size > _BLOCK:
                    yield Progress(activity, file.tell(), size)
    except OSError:
        return None
    return sha256.hexdigest()


def adopt(
    file: File, candidates: Iterable[Path], target: Path, activity: str, *, link: bool
) -> Work[bool]:
    """Put the first of `candidates` that really is `file` at `target`. False if none is."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.draft")
    try:
        for candidate in candidates:
            draft.unlink(missing_ok=True)
            if not os.access(candidate, os.R_OK):
                continue
            if link:
                with suppress(OSError):
                    draft.hardlink_to(candidate.resolve())
            if not draft.exists():
                yield from _copy(candidate, draft, file.size, activity)
            if (yield from digest(draft, activity)) == file.sha256:
                draft.replace(target)
                return True
    finally:
        draft.unlink(missing_ok=True)
    return False


def _copy(source: Path, target: Path, size: int, activity: str) -> Work[None]:
    with source.open("rb") as reader, target.open("xb") as writer:
        while block := reader.read(_BLOCK):
            writer.write(block)
            if size > _BLOCK:
                yield Progress(activity, writer.tell(), size)
        writer.flush()
        os.fsync(writer.fileno())
