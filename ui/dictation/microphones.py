"""The microphone's process, and the devices that it last found."""

from PySide6.QtCore import QObject, Signal

from assistant.speech.options import Microphone
from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Failed, Outcome, Reply
from assistant.workers.server import Service
from assistant.workers.speech_messages import ListMicrophones
from ui.jobs import JobRunner


class Microphones(QObject):
    listed = Signal()

    def __init__(self, service: Service, parent: QObject) -> None:
        super().__init__(parent)
        self.found: list[Microphone] | None = None
        self.problem = ""
        self._service = service
        self._coming: list[Microphone] = []
        self._begin()

    def refresh(self) -> None:
        self._coming = []
        self._jobs.start(ListMicrophones())

    def restart(self) -> None:
        """PortAudio may never return from closing a lost device, and a new process always works."""
        self.close()
        self._jobs.deleteLater()
        self._begin()

    def close(self) -> None:
        self._jobs.abandon()
        self.worker.close()

    def choices(self, chosen: Microphone | None) -> list[tuple[str, Microphone | None]]:
        """With their titles. The chosen one is among them even while it is unplugged."""
        found = self.found or []
        several = len({each.host_api for each in found}) > 1
        choices: list[tuple[str, Microphone | None]] = [("System Default", None)]
        for each in found:
            choices.append((f"{each.name} ({each.host_api})" if several else each.name, each))
        if chosen and chosen not in found:
            absence = "" if self.found is None else " (not connected)"
            choices.append((chosen.name + absence, chosen))
        return choices

    def _begin(self) -> None:
        self.worker = Worker(self._service)
        self._jobs = JobRunner(self.worker, self)
        self._jobs.replied.connect(self._receive)

    def _receive(self, replies: list[Reply]) -> None:
        self._coming += [reply for reply in replies if isinstance(reply, Microphone)]
        if isinstance(outcome := replies[-1], Outcome):
            self.found = self._coming
            self.problem = "" if self.found else "no microphone was found"
            if isinstance(outcome, Failed | Crashed):
                self.problem = outcome.message
            self.listed.emit()
