"""The course of a rewrite: check the models, ask, install, then gather suggestions."""

from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from assistant.results import Glimpse, Progress, SegmentResult
from assistant.userdata.options import MAX_CANDIDATES, Options
from assistant.workers.client import Worker
from assistant.workers.messages import (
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
from ui.jobs import JobRunner
from ui.review.review import Review
from ui.review.suggestion import Suggestion
from ui.wording import count
from ui.writing.editor import Editor
from ui.writing.positions import Positions

_MORE = 4  # further candidates, each time more are asked for


class Phase(Enum):
    IDLE = auto()
    CHECKING = auto()
    ASKING = auto()
    INSTALLING = auto()
    REWRITING = auto()


class Rewriting(QObject):
    """Holds the state that the panel shows, and emits `changed` when there is more to show."""

    changed = Signal()
    review_ended = Signal()
    told = Signal(str)

    def __init__(self, editor: Editor, worker: Worker) -> None:
        super().__init__(editor)
        self.phase = Phase.IDLE
        self.progress: Progress | None = None
        self.download: Download | None = None
        self.outcome: Outcome | None = None
        self.review: Review | None = None
        self._editor = editor
        self._options = Options()
        self._scope: QTextCursor | None = None
        self._remaining: tuple[int, int] | None = None  # of the review's text, while it streams
        self._received = self._received_before = 0  # in all, and before the job under way
        self._widening: Suggestion | None = None
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)

    @property
    def glimpse(self) -> Glimpse | None:
        return self.progress if isinstance(self.progress, Glimpse) else None

    def start(self, options: Options, scope: QTextCursor | None) -> None:
        """Rewrite the sentences at `scope`, or else all, in place of any rewrite under way."""
        self._scope = scope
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

    def may_widen(self, suggestion: Suggestion) -> bool:
        has_room = 0 < len(suggestion.candidates) < MAX_CANDIDATES
        return has_room and suggestion.asked < MAX_CANDIDATES and not self._widening

    def widen(self) -> None:
        """Ask for more candidates for the current suggestion. The rest of the text waits."""
        if self.review and (suggestion := self.review.current) and self.may_widen(suggestion):
            self._widening, result = suggestion, suggestion.result
            options = replace(self.review.options, candidates=_widened(suggestion))
            request = Rewrite(self.review.text, options, (result.start, result.end))
            self._run(Phase.REWRITING, request, "Looking for more rewrites")
            self.changed.emit()

    def cancel(self) -> None:
        """Suggestions that have already come stay."""
        if self.phase is not Phase.IDLE:
            self._jobs.abandon()
            self._end(None if self.phase is Phase.ASKING else Stopped())
            self.changed.emit()

    def clear(self) -> None:
        self._reset()
        self.changed.emit()

    def _reset(self) -> None:
        self._jobs.abandon()
        self._end(None)
        self.download = self.review = None
        self.review_ended.emit()

    def _check(self, options: Options) -> None:
        self._reset()
        self._options = options
        self._run(Phase.CHECKING, Check(options), "Starting")
        self.changed.emit()

    def _run(self, phase: Phase, request: Request, activity: str) -> None:
        self.phase, self.progress = phase, Progress(activity)
        self._jobs.start(request)

    def _end(self, outcome: Outcome | None) -> None:
        self.phase, self.progress, self.outcome = Phase.IDLE, None, outcome
        self._remaining = self._widening = None
        self._received = self._received_before = 0
        if self.review:
            self.review.finish()

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            match reply:
                case Progress(_, done, total) if not self._widening:
                    before = self._received_before if total else 0
                    self.progress = replace(reply, done=done + before, total=total + before)
                case Download():
                    self.download = reply
                case SegmentResult() if self._widening:
                    self._add_candidates(self._widening, reply)
                case SegmentResult():
                    assert self.review
                    assert self._remaining
                    self.review.add(reply)
                    self._received += 1
                    self._remaining = reply.end, self._remaining[1]
                case Finished() if self._widening:
                    self._resume()
                case Finished() if self.phase is Phase.CHECKING and self.download:
                    self.phase, self.progress = Phase.ASKING, None
                    # Preparing files that are already here needs nobody's leave.
                    if not self.download.size_bytes:
                        self.install()
                case Finished() if self.phase is not Phase.REWRITING:
                    self._rewrite()
                case _ if isinstance(reply, Outcome):
                    self._end(reply)
        self.changed.emit()

    def _rewrite(self) -> None:
        text, within = self._editor.text(), None
        if self._scope is not None:
            offset_at = Positions(text).offset_at
            within = offset_at(self._scope.selectionStart()), offset_at(self._scope.selectionEnd())
        self.review = Review(text, self._options, self._editor.mirror.text)
        self._remaining = within or (0, len(text))
        if text.strip():
            self._run(Phase.REWRITING, Rewrite(text, self._options, within), "Rewriting")
        else:
            self._end(Finished())

    def _resume(self) -> None:
        assert self.review
        self._widening, self._received_before = None, self._received
        if self._remaining and self._remaining[0] < self._remaining[1]:
            request = Rewrite(self.review.text, self.review.options, self._remaining)
            self._run(Phase.REWRITING, request, "Rewriting")
        else:
            self._end(Finished() if self.outcome in (None, Finished()) else Stopped())

    def _add_candidates(self, suggestion: Suggestion, result: SegmentResult) -> None:
        """They go last, so that those which the user has read keep their numbers."""
        shown = {candidate.text for candidate in suggestion.candidates}
        new = [c for c in result.candidates if c.text not in shown][: MAX_CANDIDATES - len(shown)]
        suggestion.asked = _widened(suggestion)
        suggestion.result = replace(suggestion.result, candidates=(*suggestion.candidates, *new))
        self.told.emit(f"Found {count(len(new), 'more rewrite')}." if new else "Found no others.")


def _widened(suggestion: Suggestion) -> int:
    return min(suggestion.asked + _MORE, MAX_CANDIDATES)
