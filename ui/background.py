"""Writes to disk on a thread of its own, so that a slow disk never holds up typing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, Signal, Slot

from assistant.errors import StorageError


class Background(QObject):
    """Runs tasks in order. A task must not touch Qt."""

    done = Signal(str)  # why the task failed, or nothing
    _ended = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "inkshift-disk")
        self._last: Future[None] | None = None
        self._ended.connect(self._announce, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._last is not None and not self._last.done()

    def run(self, task: Callable[[], object]) -> None:
        self._last = self._thread.submit(self._attempt, task)

    def wait(self) -> None:
        if self._last:
            self._last.result()

    def _attempt(self, task: Callable[[], object]) -> None:
        try:
            task()
        except StorageError as error:
            self._ended.emit(str(error))
        else:
            self._ended.emit("")

    @Slot(str)
    def _announce(self, problem: str) -> None:
        self.done.emit(problem)
