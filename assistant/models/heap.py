"""Hands freed memory back to the system. glibc would keep what loading or training has freed."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS = 1
_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def return_freed_memory() -> None:
    if _TRIM:
        _TRIM(0)


@contextmanager
def returning_freed_memory() -> Iterator[None]:
    """On a thread of its own, since the peak comes within the one call that loads a model."""
    has_ended = threading.Event()

    def trim() -> None:
        while _TRIM and not has_ended.is_set():
            has_ended.wait(_SECONDS)
            return_freed_memory()

    threading.Thread(target=trim, daemon=True).start()
    try:
        yield
    finally:
        has_ended.set()
