"""The course of a rewrite: check the models, ask, install, then gather suggestions."""

from enum import Enum, auto

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from assistant.options import Options
from assistant.results import Progress, SegmentResult
from assistant.worker.client import Worker
from assistant.worker.messages import (
    Check,
    Download,
    Finished,
    Install,
    Outcome,
    Reply,
    Request,
    Rewrite,
    Stopped,
)
from ui.editor import Editor, selected_text
from ui.jobs import JobRunner
from ui.review import Review


class Phase(Enum):
    IDLE = auto()
    CHECKING = auto()
    ASKING = auto()
    INSTALLING = auto()
    REWRITING = auto()


class Rewriting(QObject):
    """Holds the state that the panel shows, and emits `changed` when there is more to show."""

    changed = Signal()

    def __init__(self, editor: Editor, worker: Worker) -> None:
        super().__init__(editor)
        self.phase = Phase.IDLE
        self.progress: Progress | None = None
        self.download: Download | None = None
        self.outcome: Outcome | None = None
        self.review: Review | None = None
        self._editor = editor
        self._options = Options()
        self._selection: QTextCursor | None = None
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)

    def start(self, options: Options) -> None:
        """Rewrite the selection, or else the whole text, in place of any rewrite under way."""
        self._selection = self._editor.take_selection()
        self._check(options)

    def reconsider(self, options: Options) -> None:
        """The download on offer is for the model that is picked, so a new pick asks afresh."""
        if self.phase is Phase.ASKING:
            self._check(options)

    def install(self) -> None:
        """The user has agreed to the download."""
        if self.phase is Phase.ASKING:
            self._run(Phase.INSTALLING, Install(self._options), "Starting")
            self.changed.emit()

    def cancel(self) -> None:
        """Suggestions that have already come stay."""
        if self.phase is not Phase.IDLE:
            self._jobs.abandon()
            self._end(None if self.phase is Phase.ASKING else Stopped())
            self.changed.emit()

    def clear(self) -> None:
        self._jobs.abandon()
        self.review = None
        self._end(None)
        self.changed.emit()

    def _check(self, options: Options) -> None:
        self._options = options
        self.download = self.outcome = self.review = None
        self._run(Phase.CHECKING, Check(options), "Starting")
        self.changed.emit()

    def _run(self, phase: Phase, request: Request, activity: str) -> None:
        self.phase, self.progress = phase, Progress(activity)
        self._jobs.start(request)

    def _end(self, outcome: Outcome | None) -> None:
        self.phase, self.progress, self.outcome = Phase.IDLE, None, outcome

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            match reply:
                case Progress():
                    self.progress = reply
                case Download():
                    self.download = reply
                case SegmentResult():
                    assert self.review is not None
                    self.review.add(reply)
                case Finished() if self.phase is Phase.CHECKING and self.download:
                    self.phase, self.progress = Phase.ASKING, None
                    # Preparing files that are already here needs nobody's leave.
                    if not self.download.size_bytes:
                        self.install()
                case Finished() if self.phase is not Phase.REWRITING:
                    self._rewrite()
                case _:
                    self._end(reply)
        self.changed.emit()

    def _rewrite(self) -> None:
        if self._selection is None:
            text, origin = self._editor.text(), 0
        else:
            text, origin = selected_text(self._selection), self._selection.selectionStart()
        self.review = Review(text, origin, self._options)
        if text.strip():
            self._run(Phase.REWRITING, Rewrite(text, self._options), "Rewriting")
        else:
            self._end(Finished())
