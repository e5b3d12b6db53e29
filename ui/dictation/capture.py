"""One recording, from opening the microphone to the last sound."""

from collections import deque

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.speech.microphone import Opened, Sound
from assistant.speech.options import Microphone
from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Failed, Finished, Reply, Stopped
from assistant.workers.speech_messages import Collect, StartRecording

_POLL_MILLISECONDS = 25
HANG_SECONDS = 15


class Capture(QObject):
    """The process keeps the sound until it is collected, so a busy window loses none."""

    heard = Signal(object, object)  # how the microphone was `Opened`, and a `Sound`
    ended = Signal(str)  # the fault, or nothing

    def __init__(self, worker: Worker, microphone: Microphone | None, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._jobs = deque([worker.submit(StartRecording(microphone))])
        self._opened: Opened | None = None
        self._is_stopping = False
        self._unanswered = 0  # polls
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def stop(self) -> None:
        """The last sound is still to come. Another recording may be started at once."""
        if self._timer.isActive() and not self._is_stopping:
            self._is_stopping = True
            self._jobs.append(self._worker.submit(Collect(is_last=True)))

    def abandon(self) -> None:
        """Releases the microphone. Nothing more is heard of it."""
        self.stop()
        self._timer.stop()
        self.deleteLater()

    def _poll(self) -> None:
        self._unanswered += 1
        for reply in self._jobs[0].take():
            self._unanswered = 0
            if self._timer.isActive():
                self._receive(reply)
        if self._unanswered * _POLL_MILLISECONDS > HANG_SECONDS * 1000:
            self._end("the microphone stopped answering; check that it is connected")

    def _receive(self, reply: Reply) -> None:
        match reply:
            case Opened():
                self._opened = reply
            case Sound():
                self.heard.emit(self._opened, reply)
            case Failed(message):
                self._end(message)
            case Crashed() | Stopped():
                self._end("the microphone's process ended unexpectedly")
            case Finished():
                self._jobs.popleft()
                if not self._is_stopping:
                    self._jobs.append(self._worker.submit(Collect()))
                elif not self._jobs:
                    self._end("")

    def _end(self, fault: str) -> None:
        self._timer.stop()
        self.ended.emit(fault)
        self.deleteLater()
