"""Waiting for other programs without holding up the window: a generator yields while it waits."""

import time
from collections import deque
from collections.abc import Callable, Generator
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.errors import InkshiftError

T = TypeVar("T")
Steps = Generator[None, None, T]

_STEP_MILLISECONDS = 5


class Refused(InkshiftError):
    """The desktop or the other program stands in the way."""


def until(condition: Callable[[], object], seconds: float) -> Steps[bool]:
    """Says whether it came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        yield
    return True


def pause(seconds: float) -> Steps[None]:
    yield from until(lambda: False, seconds)


def finish(steps: Steps[None]) -> None:
    """For when the event loop is ending."""
    for _ in steps:
        time.sleep(_STEP_MILLISECONDS / 1000)


class Stepper(QObject):
    """Runs generators one after another. Its timer runs only while there is one."""

    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._queue: deque[Steps[object]] = deque()
        self._timer = QTimer(self, interval=_STEP_MILLISECONDS)
        self._timer.timeout.connect(self._step)

    @property
    def is_busy(self) -> bool:
        return bool(self._queue)

    def add(self, steps: Steps[object]) -> None:
        self._queue.append(steps)
        self._timer.start()

    def clear(self) -> None:
        self._queue.clear()
        self._timer.stop()

    def _step(self) -> None:
        steps, goes_on = self._queue[0], False
        try:
            goes_on = next(steps, steps) is None
        except Refused as refusal:
            self.refused.emit(str(refusal))
        finally:
            if not goes_on and steps in self._queue:
                self._queue.remove(steps)
            if not self._queue:
                self._timer.stop()
