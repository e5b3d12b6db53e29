"""Runs a request in a process of its own, so that it neither waits for a rewrite nor delays one."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Failed, Outcome, Reply, Request
from ui.jobs import JobRunner


class StyleJob(QObject):
    """The process ends with the request, and gives back its memory."""

    replied = Signal(object)  # each reply but the outcome
    ended = Signal(str)  # why it failed, or nothing

    def __init__(self, make_worker: Callable[[], Worker], parent: QObject) -> None:
        super().__init__(parent)
        self._make_worker = make_worker
        self._running: tuple[Worker, JobRunner] | None = None

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self, request: Request) -> None:
        self.stop()
        worker = self._make_worker()
        jobs = JobRunner(worker, self)
        self._running = worker, jobs
        jobs.replied.connect(self._receive)
        jobs.start(request)

    def stop(self) -> None:
        """Nothing more is heard of the request."""
        if self._running:
            (worker, jobs), self._running = self._running, None
            jobs.abandon()
            jobs.deleteLater()
            worker.close()

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            if isinstance(reply, Outcome):
                self.stop()
                self.ended.emit(reply.message if isinstance(reply, Failed | Crashed) else "")
            else:
                self.replied.emit(reply)
