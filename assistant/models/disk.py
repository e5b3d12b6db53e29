"""Sizes, free space, and failed writes put into words."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assistant.errors import StorageError


def format_size(size: int) -> str:
    if size >= 999_500_000:
        return f"{size / 1e9:.1f} GB"
    if size >= 999_500:
        return f"{size / 1e6:.0f} MB"
    return f"{size / 1e3:.0f} kB" if size >= 1000 else f"{size} bytes"


def file_size(path: Path) -> int:
    """0 if there is no such file."""
    with suppress(OSError):
        if path.is_file():
            return path.stat().st_size
    return 0


def nearest_existing(path: Path) -> Path:
    path = path.absolute()
    for place in (path, *path.parents):
        with suppress(OSError):
            place.stat()
            return place
    return path


def free_space(folder: Path) -> int:
    return shutil.disk_usage(nearest_existing(folder)).free


def require_space(folder: Path, size: int) -> None:
    free = free_space(folder)
    if free < size:
        raise StorageError(
            f"not enough disk space in {folder}: {format_size(size)} needed, "
            f"{format_size(free)} free; make room, or set INKSHIFT_MODELS to another folder"
        )


def delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"cannot write to {folder}: {error.strerror or error}; "
            "put that right, or set INKSHIFT_MODELS to another folder"
        ) from error
