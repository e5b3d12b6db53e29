"""The one way files are read, and the one way they are written: whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from assistant.errors import InputError, StorageError


def cannot(action: str, path: Path, error: OSError) -> str:
    """What the user is told when the system refuses `action`."""
    return f"cannot {action} {path}: {error.strerror or error}"


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """The open file. A failure to open or to read it is an `InputError`."""
    try:
        if path.is_dir():  # Windows would say only that permission is denied.
            raise InputError(f"cannot read {path}: it is a folder; choose a file in it")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(cannot("read", path, error)) from error


def read_file(path: Path) -> bytes:
    with reading(path) as file:
        return file.read()


def save_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace `path` with `content`. On any failure the old file is as it was.

    A link is followed. The file keeps its permissions, or is for its owner alone if `private`.
    """
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content, private)
    except OSError as error:
        raise StorageError(cannot("write", path, error)) from error


def _replace(path: Path, content: bytes, private: bool) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        # A draft is never open to more readers than the finished file.
        mode = 0o600 if private or path.exists() else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if path.exists() and not private:
                _copy_permissions(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(path: Path, draft: Path) -> None:
    if hasattr(os, "chown"):
        status = path.stat()
        # A member of the group may keep the group, but only root may keep another's ownership.
        with suppress(OSError):
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    shutil.copymode(path, draft)
