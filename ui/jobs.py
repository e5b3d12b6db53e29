"""The one bridge from the worker's jobs to Qt's signals."""

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.workers.client import Job, Worker
from assistant.workers.messages import Outcome, Request

_POLL_MILLISECONDS = 30


class JobRunner(QObject):
    """Follows one job at a time. It polls, so that no other thread ever touches Qt."""

    replied = Signal(list)

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._job: Job | None = None
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._collect)

    def start(self, request: Request) -> None:
        self.abandon()
        self._job = self._worker.submit(request)
        self._timer.start()

    def abandon(self) -> None:
        """Cancel the job. Nothing more is heard of it."""
        if self._job:
            self._job.cancel()
        self._job = None
        self._timer.stop()

    def _collect(self) -> None:
        if self._job and (replies := self._job.take()):
            if isinstance(replies[-1], Outcome):
                self.abandon()
            self.replied.emit(replies)
