"""Passes takes, in order, through the process that turns sound into words."""

from collections import deque
from ctypes import c_bool

from PySide6.QtCore import QObject, Signal

from assistant.results import Fallback, Progress
from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Download, Failed, Finished, Reply
from assistant.workers.speech_messages import Hear, Phrase, Prepare, Transcribe
from ui.dictation.take import Take
from ui.jobs import JobRunner

_MOST_RESTARTS = 3  # in a row, with no words between them


class Recognising(QObject):
    """Sound waits in its take while the model loads or is busy, and stays until it is written."""

    changed = Signal()
    slowed = Signal(str)  # why
    worded = Signal(object, str)  # a take, and its next phrase
    ended = Signal(object, str)  # a take, and why it failed, or nothing

    def __init__(self, worker: Worker, stopping: c_bool, parent: QObject) -> None:
        super().__init__(parent)
        self.takes: deque[Take] = deque()
        self.download: Download | None = None  # on offer, or under way
        self.progress: Progress | None = None
        self._stopping = stopping
        self._request: Prepare | Hear | Transcribe | None = None
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)

    @property
    def is_asking(self) -> bool:
        return self.download is not None and self._request is None

    def advance(self) -> None:
        """Sends whatever is ready, unless the process is busy or the user is being asked."""
        self._stopping.value = bool(self.takes) and self.takes[0].is_stopping
        if self._request or self.download or not self.takes:
            return
        take = self.takes[0]
        if not (take.file or take.opened):
            # Nobody is asked to download a model for a microphone that does not work.
            if not take.is_recording:
                self._end("")
        elif not take.is_prepared:
            self._send(Prepare(take.recognition, take.file))
        elif take.file:
            self._send(Transcribe(take.file))
        elif take.opened and (take.waiting or not take.is_recording):
            samples = take.next_samples()
            is_last = not (take.is_recording or take.waiting)
            self._send(Hear(samples, take.opened, is_last, take.lead))

    def install(self) -> None:
        """The user has agreed to the download."""
        if self.is_asking:
            self.progress = Progress("Starting the download")
            self._send(Prepare(self.takes[0].recognition, self.takes[0].file, may_download=True))
            self.changed.emit()

    def clear(self) -> None:
        self._jobs.abandon()
        self.takes.clear()
        self._request = self.download = self.progress = None

    def _send(self, request: Prepare | Hear | Transcribe) -> None:
        self._request = request
        self._jobs.start(request)

    def _receive(self, replies: list[Reply]) -> None:
        take = self.takes[0]
        for reply in replies:
            match reply:
                case Fallback(notice):
                    self.slowed.emit(notice)
                case Progress():
                    self.progress = reply
                case Download():
                    self.download = reply
                case Phrase(text):
                    take.settle(reply)
                    if text:
                        self.worded.emit(take, text)
                case Failed() | Crashed() if self._may_restart(take, reply):
                    self._request = self.progress = None
                    take.rewind()
                    self.advance()
                case Failed(message) | Crashed(message):
                    lost = "; your last words could not be written" * bool(take.unwritten)
                    self._end(message + lost)
                case Finished():
                    self._go_on(take)
        self.changed.emit()

    def _may_restart(self, take: Take, failure: Failed | Crashed) -> bool:
        """A process that died between two requests shows as a `Hear` that fails."""
        has_died = isinstance(failure, Crashed) or isinstance(self._request, Hear)
        return has_died and not (take.file or self.download) and take.restarts < _MOST_RESTARTS

    def _go_on(self, take: Take) -> None:
        request, self._request, self.progress = self._request, None, None
        match request:
            case Prepare(may_download=False) if self.download:
                pass
            case Prepare(may_download=downloaded):
                take.was_downloaded = downloaded
                take.is_prepared, self.download = True, None
                self.advance()
            case Hear(is_last=False):
                self.advance()
            case _:
                self._end("")

    def _end(self, problem: str) -> None:
        self._request = self.download = self.progress = None
        self.ended.emit(self.takes.popleft(), problem)
        self.advance()
