"""Long work is a generator of progress, which its caller cancels by closing it."""

import time
from collections.abc import Generator
from contextlib import closing
from typing import TypeVar

from assistant.results import Progress

T = TypeVar("T")
Work = Generator[Progress, None, T]

TICK = 0.1  # seconds between reports


def finish(work: Work[T]) -> T:
    """Run to the end, unwatched."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def paced(work: Work[T]) -> Work[T]:
    """One report a tick, and the first of each activity, so that no listener is flooded."""
    activity, due = "", 0.0
    with closing(work):
        while True:
            try:
                progress = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            if progress.activity != activity or time.monotonic() >= due:
                activity, due = progress.activity, time.monotonic() + TICK
                yield progress
