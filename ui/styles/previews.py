"""Fetches the gallery's previews, after asking for any download that they need."""

from PySide6.QtCore import QObject, Signal

from assistant.results import Progress
from assistant.workers.client import Worker
from assistant.workers.messages import (
    Check,
    Crashed,
    Download,
    Failed,
    Finished,
    Install,
    Outcome,
    Reply,
    Request,
)
from assistant.workers.style_messages import PreviewStyles, StylePreview
from ui.jobs import JobRunner


class Previews(QObject):
    """They share the rewriting worker, which has the base loaded."""

    changed = Signal()
    arrived = Signal(object)

    def __init__(self, worker: Worker, request: PreviewStyles, parent: QObject) -> None:
        super().__init__(parent)
        self.progress: Progress | None = None
        self.download: Download | None = None
        self.problem = ""
        self._request = request
        self._running: Request | None = None
        self._done = 0
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)

    @property
    def is_asking(self) -> bool:
        return self.download is not None and self._running is None

    def start(self) -> None:
        self._run(Check(self._request.options), "Waiting for the model")

    def renew(self) -> None:
        """A style has changed, so the previews that have come may no longer hold."""
        if self._done or self._running is self._request:
            self._done = 0
            self._run(self._request, "Previewing")

    def install(self) -> None:
        self.download = None
        self._run(Install(self._request.options), "Starting")

    def cancel(self) -> None:
        self._jobs.abandon()
        self._running = self.progress = self.download = None
        self.changed.emit()

    def _run(self, request: Request, activity: str) -> None:
        self._running, self.progress = request, Progress(activity)
        self._jobs.start(request)
        self.changed.emit()

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            match reply:
                case Progress() if not self._done:
                    self.progress = reply
                case Download():
                    self.download = reply
                case StylePreview():
                    self._done += 1
                    self.progress = Progress("Previewing", self._done, len(self._request.styles))
                    self.arrived.emit(reply)
                case Finished() if self.download and not self.download.size_bytes:
                    self.install()
                case Finished() if not self.download and self._running is not self._request:
                    self._run(self._request, "Previewing")
                case _ if isinstance(reply, Outcome):
                    self._running = self.progress = None
                    self.problem = reply.message if isinstance(reply, Failed | Crashed) else ""
        self.changed.emit()
