"""Has the text scored as it is typed, and underlines the informal sentences that are in sight."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction

from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Failed, Outcome, Reply, Score, Scores
from ui.jobs import JobRunner
from ui.writing.editor import Editor
from ui.writing.marks import Layer
from ui.writing.snapshot import Snapshot
from ui.writing.spans import Edit, Span, covering

_PAUSE_MILLISECONDS = 400
_LONGEST_WAIT_SECONDS = 3  # for a pause in the typing


class LiveScores(QObject):
    """The scores belong to a snapshot, and stay in use until those of a later one have come."""

    changed = Signal()

    def __init__(
        self, editor: Editor, worker: Worker, underlining: QAction, options: Callable[[], Options]
    ) -> None:
        super().__init__(editor)
        self.scores: Scores | None = None
        self.problem = ""
        self.marks_informal = True
        self._editor = editor
        self._underlining = underlining
        self._options = options
        self._scored: Snapshot | None = None
        self._sent: Snapshot | None = None
        self._is_reporting = False  # the job under way has scored what was in sight
        self._waiting_since = 0.0
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._send)
        editor.edited.connect(self._follow)
        editor.view_changed.connect(self._underline)
        editor.verticalScrollBar().valueChanged.connect(self._reorder)
        underlining.toggled.connect(self._underline)

    @property
    def is_idle(self) -> bool:
        return self._sent is None and not self._pause.isActive()

    def rescore(self) -> None:
        now = time.monotonic()
        if not self._pause.isActive():
            self._waiting_since = now
        if now - self._waiting_since < _LONGEST_WAIT_SECONDS:
            self._pause.start()

    def stop(self) -> None:
        self._pause.stop()
        self._jobs.abandon()
        self._sent = None

    def restart(self) -> None:
        """For another document."""
        self.stop()
        self.scores = self._scored = None
        self._underline()
        self.changed.emit()
        self.rescore()

    def allow_informal(self, is_allowed: bool) -> None:
        """In a style that keeps slang and contractions, they are nothing to point out."""
        self.marks_informal = not is_allowed
        self._underlining.setEnabled(self.marks_informal)
        self._underline()
        self.changed.emit()

    def _reorder(self) -> None:
        if self._sent and self._is_reporting:
            self.rescore()

    def _follow(self, edits: Sequence[Edit]) -> None:
        for snapshot in {self._scored, self._sent}:
            if snapshot:
                snapshot.follow(covering(edits))
        self.rescore()

    def _send(self) -> None:
        if self._sent and not self._is_reporting:
            # Steady typing would otherwise cancel every job of a slow computer before its reply.
            self._pause.start()
            return
        self._sent, self._is_reporting = Snapshot(self._editor.text()), False
        sight, options = self._editor.in_sight(), self._options()
        visible = self._sent.offset_at(sight.start), self._sent.offset_at(sight.end)
        self._jobs.start(Score(self._sent.text, visible, options.glossary.terms, options.outline))

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            if isinstance(reply, Scores):
                self.scores, self._scored, self._is_reporting = reply, self._sent, True
                self.problem = ""
            elif isinstance(reply, Failed | Crashed):
                self.scores, self._scored, self.problem = None, None, reply.message
            if isinstance(reply, Outcome):
                self._sent = None
        self._underline()
        self.changed.emit()

    def _underline(self) -> None:
        spans: list[Span] = []
        if self.scores and self._scored and self.marks_informal and self._underlining.isChecked():
            starts, ends = self.scores.informal_starts, self.scores.informal_ends
            sight = self._editor.in_sight()
            first = bisect_left(ends, self._scored.offset_at(sight.start))
            stop = bisect_right(starts, self._scored.offset_at(sight.end))
            located = (self._scored.locate(starts[i], ends[i]) for i in range(first, stop))
            spans = [span for span in located if span]
        self._editor.marks.show(Layer.INFORMAL, spans)
