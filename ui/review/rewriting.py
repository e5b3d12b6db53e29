"""Runs a rewrite: checks the models, asks, installs, then feeds each sentence to the review."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from assistant.results import Notice, Progress, SegmentResult
from assistant.text.segments.left_alone import LeftAlone
from assistant.userdata.options import Options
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
from ui.review.alignment import Placed
from ui.review.review import Review, is_same_style, joins_in
from ui.review.sentence import Sentence
from ui.wording import LEFT_ALONE
from ui.writing.editor import Editor
from ui.writing.positions import Positions, length
from ui.writing.snapshot import Snapshot
from ui.writing.spans import Edit, covering, is_unfinished


class Phase(Enum):
    IDLE = auto()
    CHECKING = auto()
    ASKING = auto()
    INSTALLING = auto()
    REWRITING = auto()


class Rewriting(QObject):
    """Holds the state that the result view shows, and emits `changed` when it has changed."""

    changed = Signal()
    finished = Signal(object)  # the index of the sentence, if it rewrote just one
    decided = Signal()  # the user has changed the result
    interrupted = Signal()  # by another rewrite, or by the end of the review
    review_ended = Signal()
    told = Signal(str)

    def __init__(self, original: Editor, result: Editor, worker: Worker) -> None:
        super().__init__(original)
        self.phase = Phase.IDLE
        self.progress: Progress | None = None
        self.download: Download | None = None
        self.outcome: Outcome | None = None
        self.waiting: QTextCursor | None = None  # over what is still to be rewritten
        self._original, self._result = original, result
        self._review: Review | None = None
        self._options = Options()
        self._scope: QTextCursor | None = None
        self._covered: QTextCursor | None = None  # by all of this review's scopes
        self._request: Rewrite | None = None
        self._sent = Snapshot("")
        self._reached = 0  # in the text that was sent
        self._done = self._done_before = 0  # sentences in all, and before the job under way
        self._latest: int | None = None
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)
        original.edited.connect(self._follow_original)
        result.edited.connect(self._follow_result)

    @property
    def review(self) -> Review | None:
        """One whose sentences have all been edited away is not shown, until an undo brings one
        back."""
        is_shown = self._review and (self._review.sentences or self.phase is not Phase.IDLE)
        return self._review if is_shown else None

    @property
    def is_set_aside(self) -> bool:
        return self._review is not None and self.review is None

    @property
    def is_outdated(self) -> bool:
        """Whether the original has been edited since it was sent."""
        sent, size = self._sent.text, self._original.document().characterCount() - 1
        return size != length(sent) or self._original.text() != sent

    def start(self, options: Options, scope: QTextCursor | None) -> None:
        """Rewrite the sentences at `scope`, or else all, in place of any rewrite under way."""
        if review := self.review:
            self._end_job()
            review.restyle(options)
            self._covered = scope and self._covered and self._union(scope, self._covered)
        else:
            self._review, self._covered = Review(self._original, self._result, options), scope
        self.interrupted.emit()
        self._options, self._scope = options, scope
        self.waiting = QTextCursor(scope or self._whole())
        self.outcome = self.download = None
        self._run(Phase.CHECKING, Check(options), "Starting")
        self.changed.emit()

    def reconsider(self, options: Options) -> None:
        """A result is never left under the name of another style, nor an offer under another
        model's."""
        if self.phase is Phase.INSTALLING and options.model == self._options.model:
            self._options = options
        elif is_same_style(options, self._options) and self.phase is not Phase.ASKING:
            return
        elif self.review:
            self.start(options, self._covered)
        else:
            self.clear()

    def install(self) -> None:
        """The user has agreed to the download."""
        if self.phase is Phase.ASKING:
            self._run(Phase.INSTALLING, Install(self._options), "Starting")
            self.changed.emit()

    def decide(self, decided: Sentence) -> None:
        if self.review:
            self.review.decide(decided)
            self._follow_user()

    def undo(self) -> bool:
        """False if there is nothing to undo in the result."""
        if not (self.review and self.review.undo_steps):
            return False
        self.review.undo()
        self._follow_user()
        return True

    def redo(self) -> bool:
        if not (self.review and self.review.redo_steps):
            return False
        self.review.redo()
        self._follow_user()
        return True

    def put_first(self, jobs: JobRunner, request: Request) -> None:
        """Run `request` now. A rewrite that is under way goes on afterwards."""
        if self._request:
            self._jobs.abandon()
        jobs.start(request)
        if rest := self._request:
            self._done_before = 0
            # Of a selection, the worker remembers the sentences that it has done.
            if rest.within is None and self._reached:
                rest = replace(rest, within=(self._reached, len(rest.text)), with_left_alone=False)
                self._done_before = self._done
            self._jobs.start(rest)

    def cancel(self) -> None:
        """Sentences that have already come stay."""
        if self.phase is not Phase.IDLE:
            self._end(None if self.phase is Phase.ASKING else Stopped())
            self.changed.emit()

    def clear(self) -> None:
        self._end_job()
        self._end_review()
        self.outcome = None
        self.changed.emit()

    def resume(self, review: Review) -> None:
        """Take up a review again, whose original is back in the editor."""
        self.clear()
        review.rebuild(review.everything())
        self._review, self._options, self._covered = review, review.options, None
        self._sent, self.outcome = Snapshot(self._original.text()), Finished()
        self.changed.emit()

    def restore(self, options: Options, own: Sequence[Placed]) -> None:
        """A result that holds only the user's own wordings, which the next rewrite completes."""
        self.clear()
        self._review = Review(self._original, self._result, options)
        self._review.rebuild(own)
        self._options, self._covered, self.outcome = options, None, Stopped()
        self.changed.emit()

    def _whole(self) -> QTextCursor:
        return self._original.cursor_over(0, self._original.document().characterCount())

    def _union(self, one: QTextCursor, other: QTextCursor) -> QTextCursor:
        start = min(one.selectionStart(), other.selectionStart())
        return self._original.cursor_over(start, max(one.selectionEnd(), other.selectionEnd()))

    def _run(self, phase: Phase, request: Request, activity: str) -> None:
        self.phase, self.progress = phase, Progress(activity)
        self._jobs.start(request)

    def _end_job(self) -> None:
        self._jobs.abandon()
        self.phase = Phase.IDLE
        self.progress = self.waiting = self._request = None

    def _end(self, outcome: Outcome | None) -> None:
        self._end_job()
        self.outcome = outcome
        if not self.review:
            self._end_review()

    def _end_review(self) -> None:
        self._review = None
        self._sent = Snapshot("")
        self._result.load("")
        self.interrupted.emit()
        self.review_ended.emit()

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            match reply:
                case Progress(_, done, total):
                    before = self._done_before if total and self._request else 0
                    self.progress = replace(reply, done=done + before, total=total + before)
                case LeftAlone():
                    self._add_left_alone(reply)
                case Download():
                    self.download = reply
                case SegmentResult() if reply.end > self._reached:
                    self._add(reply)
                case Finished() if self.phase is Phase.CHECKING and self.download:
                    self.phase, self.progress = Phase.ASKING, None
                    # Preparing files that are already here needs nobody's leave.
                    if not self.download.size_bytes:
                        self.install()
                case Finished() if self.phase is not Phase.REWRITING:
                    self._rewrite()
                case Finished():
                    self._end(reply)
                    self.finished.emit(self._latest if self._done == 1 else None)
                case _ if isinstance(reply, Outcome):
                    self._end(reply)
        self.changed.emit()

    def _rewrite(self) -> None:
        assert self.review
        text, within = self._original.text(), None
        if self._scope is not None:
            offset_at = Positions(text).offset_at
            within = offset_at(self._scope.selectionStart()), offset_at(self._scope.selectionEnd())
        self.review.restyle(self._options)
        self.waiting = QTextCursor(self._scope or self._whole())
        self._sent = Snapshot(text)
        self._reached = self._done = self._done_before = 0
        if text.strip():
            # A sentence's alternatives are written when it is opened.
            options = replace(self._options, candidates=1)
            self._request = Rewrite(text, options, within, with_left_alone=True)
            self._run(Phase.REWRITING, self._request, "Rewriting")
        else:
            self._end(Finished())

    def _add(self, result: SegmentResult) -> None:
        self._reached, self._done = result.end, self._done + 1
        self._latest = index = self._place(result.start, Sentence.of(result))
        if self.review and self.waiting and index is not None:
            reached = self.review.source_span(index).end
            self.waiting = self._original.cursor_over(
                reached, max(reached, self.waiting.selectionEnd())
            )

    def _add_left_alone(self, found: LeftAlone) -> None:
        assert self.review
        span, text = (
            self._sent.locate(found.start, found.end),
            self._sent.text[found.start : found.end],
        )
        if not span:
            return
        old = self.review.placed(self.review.overlapping(span.start, span.end))
        # A sentence that has been made into a quotation since must not keep its old rewrite.
        covers_old = all(span.start <= start and end <= span.end for start, end, _ in old)
        if not old or (covers_old and self._scope is None):
            self.review.add(
                span, Sentence(text, text, warnings=(Notice(LEFT_ALONE, found.reason.value),))
            )

    def _place(self, start: int, rewritten: Sentence) -> int | None:
        assert self.review
        end = start + len(rewritten.source)
        span = self._sent.locate(start, end, unfinished=is_unfinished(rewritten.source))
        rewritten = replace(rewritten, joins=joins_in(self._sent.text, start, end))
        return self.review.add(span, rewritten) if span else None

    def _follow_original(self, edits: Sequence[Edit]) -> None:
        for edit in edits if self._request else ():
            self._sent.follow(edit)
        if not self._review:
            self.outcome = None  # It was about another text.
        elif self._original.document().isEmpty() and self.phase is Phase.REWRITING:
            self._review.follow_edits(edits)
            self._end(None)
        else:
            self._review.follow_edits(edits)
        self.changed.emit()

    def _follow_result(self, edits: Sequence[Edit]) -> None:
        if self.review and not self.review.is_writing:
            self.review.follow_result(covering(edits))
            self._follow_user()

    def _follow_user(self) -> None:
        self.decided.emit()
        self.changed.emit()
