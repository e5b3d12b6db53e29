"""The worker's jobs for one sentence: more candidates, and a check of the user's own wording."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer

from assistant.results import Candidate, SegmentResult
from assistant.userdata.options import MAX_CANDIDATES
from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Failed, Finished, Outcome, Recheck, Reply, Rewrite
from ui.jobs import JobRunner
from ui.review.rewriting import Phase, Rewriting
from ui.review.sentence import Sentence
from ui.wording import count, sentence
from ui.writing.positions import Positions

_MORE = 4  # further candidates, each time more are asked for
_PAUSE_MILLISECONDS = 700  # in the user's editing, after which their wording is checked
_HAS_MODELS = (Phase.IDLE, Phase.REWRITING)


class SentenceJobs(QObject):
    """Each goes ahead of the rest of a long text."""

    def __init__(self, rewriting: Rewriting, worker: Worker) -> None:
        super().__init__(rewriting)
        self.is_finding_more = False
        self._rewriting = rewriting
        self._checking: Sentence | None = None
        self._more, self._checks = JobRunner(worker, self), JobRunner(worker, self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._more.replied.connect(self._receive_more)
        self._checks.replied.connect(self._receive_check)
        self._pause.timeout.connect(self._check_next)
        rewriting.decided.connect(self._check_soon)
        rewriting.finished.connect(self._check_soon)
        rewriting.interrupted.connect(self._abandon)

    @property
    def may_find_more(self) -> bool:
        current = self._rewriting.review and self._rewriting.review.sentence
        if not current or self.is_finding_more or self._rewriting.phase not in _HAS_MODELS:
            return False
        return 0 < len(current.candidates) < MAX_CANDIDATES and current.asked < MAX_CANDIDATES

    def find_more(self) -> None:
        review = self._rewriting.review
        if review and review.current is not None and self.may_find_more:
            text, (start, end, _) = review.original.text(), review.source_span(review.current)
            offset_at, asked = Positions(text).offset_at, review.sentences[review.current]
            options = replace(review.options, candidates=_more_than(asked))
            self.is_finding_more = True
            request = Rewrite(text, options, (offset_at(start), offset_at(end)))
            self._rewriting.put_first(self._more, request)
            self._rewriting.changed.emit()

    def _abandon(self) -> None:
        self._more.abandon()
        self._checks.abandon()
        self._pause.stop()
        self.is_finding_more = False

    def _receive_more(self, replies: list[Reply]) -> None:
        for reply in replies:
            if isinstance(reply, SegmentResult):
                self._add_candidates(reply)
            elif isinstance(reply, Failed | Crashed):
                self._rewriting.told.emit(sentence(reply.message))
        self.is_finding_more = not isinstance(replies[-1], Outcome)
        self._rewriting.changed.emit()

    def _add_candidates(self, result: SegmentResult) -> None:
        """They go last, so that those which the user has read keep their numbers."""
        if not (review := self._rewriting.review):
            return
        for index in review.find(lambda each: each.source == result.source):
            old = review.sentences[index]
            shown = {candidate.text for candidate in old.candidates}
            new = [candidate for candidate in result.candidates if candidate.text not in shown]
            candidates = (*old.candidates, *new)[:MAX_CANDIDATES]
            review.update(index, replace(old, candidates=candidates, asked=_more_than(old)))
            found = count(len(candidates) - len(old.candidates), "more rewrite")
            self._rewriting.told.emit(f"Found {found}." if new else "Found no others.")

    def _check_soon(self) -> None:
        self._pause.start()

    def _check_next(self) -> None:
        review = self._rewriting.review
        waiting = review.find(lambda each: each.needs_check) if review else []
        if review and waiting and self._rewriting.phase in _HAS_MODELS:
            self._checking = edited = review.sentences[waiting[0]]
            request = Recheck(edited.source, edited.text, review.options)
            self._rewriting.put_first(self._checks, request)

    def _receive_check(self, replies: list[Reply]) -> None:
        review, asked = self._rewriting.review, self._checking
        assert asked
        for reply in replies:
            if isinstance(reply, Candidate) and review:
                for index in review.find(
                    lambda s: (s.source, s.text) == (asked.source, asked.text)
                ):
                    review.update(index, review.sentences[index].checked(reply))
            elif isinstance(reply, Finished):
                self._check_soon()
            elif isinstance(reply, Failed | Crashed):
                self._rewriting.told.emit(
                    sentence(f"your wording was not checked: {reply.message}")
                )
        self._rewriting.changed.emit()


def _more_than(asked_for: Sentence) -> int:
    return min(asked_for.asked + _MORE, MAX_CANDIDATES)
