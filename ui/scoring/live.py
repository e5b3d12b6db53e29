"""Has the text proofread and scored as it is typed, and follows the findings through edits."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.rewriting.proofreading.advice import Advice
from assistant.text.segments.left_alone import Reason
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Failed, Outcome, Reply, Score, Scores
from ui.jobs import JobRunner
from ui.writing.editor import Editor
from ui.writing.snapshot import Snapshot
from ui.writing.spans import Edit, Span, covering

_PAUSE_MILLISECONDS = 400
_LONGEST_WAIT_SECONDS = 3  # for a pause in the typing


class Underline(NamedTuple):
    span: Span
    advice: Advice


class LiveScores(QObject):
    """The scores belong to a snapshot, and stay in use until those of a later one have come."""

    changed = Signal()

    def __init__(self, editor: Editor, worker: Worker, options: Callable[[], Options]) -> None:
        super().__init__(editor)
        self.scores: Scores | None = None
        self.problem = ""
        self._filter = Score("")  # holds which findings are wanted
        self._editor = editor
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
        editor.verticalScrollBar().valueChanged.connect(self._reorder)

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
        self._refilter(ignored=frozenset())

    def allow_informal(self, is_allowed: bool) -> None:
        """In a style that keeps slang and contractions, they are nothing to point out."""
        if is_allowed != self._filter.allows_informal:
            self._refilter(allows_informal=is_allowed)

    def ignore(self, advice: Advice) -> None:
        """Wherever it applies, until another document is opened."""
        self._refilter(ignored=self._filter.ignored | {advice})

    def underlines(self, within: Span) -> Iterator[Underline]:
        """Those that touch `within`, in order, but for words that have been edited since."""
        if not (self.scores and self._scored):
            return
        found, scored = self.scores.findings, self._scored
        first = bisect_left(found.ends, scored.offset_at(within.start))
        for index in range(first, bisect_right(found.starts, scored.offset_at(within.end))):
            span, advice = (
                scored.locate(found.starts[index], found.ends[index]),
                found.advice[index],
            )
            if not span or span.end < within.start or not self._filter.wants(advice):
                continue
            if self._editor.mirror.holds(span, advice.words):
                yield Underline(span, advice)

    def left_alone(self, within: Span) -> Iterator[tuple[Span, Reason]]:
        """What is not the writer's prose, of that which touches `within`."""
        if not (self.scores and self._scored):
            return
        spans, scored = self.scores.left_alone, self._scored
        first = bisect_left(spans, scored.offset_at(within.start), key=attrgetter("end"))
        stop = bisect_right(spans, scored.offset_at(within.end), key=attrgetter("start"))
        for each in spans[first:stop]:
            if span := scored.locate(each.start, each.end):
                yield span, each.reason

    def _refilter(self, **changes: Any) -> None:
        self._filter = replace(self._filter, **changes)
        self.changed.emit()
        self.rescore()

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
        self._jobs.start(
            replace(
                self._filter,
                text=self._sent.text,
                visible=visible,
                terms=options.glossary.terms,
                outline=options.outline,
                spelling=options.spelling,
            )
        )

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            if isinstance(reply, Scores):
                self.scores, self._scored, self._is_reporting = reply, self._sent, True
                self.problem = ""
            elif isinstance(reply, Failed | Crashed):
                self.scores, self._scored, self.problem = None, None, reply.message
            if isinstance(reply, Outcome):
                self._sent = None
        self.changed.emit()
