"""The worker's jobs for one sentence: its alternatives, and a check of the user's own wording."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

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
_OPEN_MILLISECONDS = 150  # A sentence that is only stepped past gets no alternatives.
_HAS_MODELS = (Phase.IDLE, Phase.REWRITING)


@dataclass(frozen=True)
class _Search:
    source: str = field(repr=False)
    candidates: int
    is_by_command: bool


class SentenceJobs(QObject):
    """Each goes ahead of the rest of a long text. A sentence comes with one candidate, and gets
    the others once it is open."""

    def __init__(self, rewriting: Rewriting, worker: Worker) -> None:
        super().__init__(rewriting)
        self._rewriting = rewriting
        self._search: _Search | None = None
        self._fruitless: str | None = None  # the open sentence's source, if its search failed
        self._checking: Sentence | None = None
        self._more, self._checks = JobRunner(worker, self), JobRunner(worker, self)
        self._opened = QTimer(self, singleShot=True, interval=_OPEN_MILLISECONDS)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._more.replied.connect(self._receive_more)
        self._checks.replied.connect(self._receive_check)
        self._opened.timeout.connect(self._find_alternatives)
        self._pause.timeout.connect(self._check_next)
        rewriting.decided.connect(self._check_soon)
        rewriting.finished.connect(self._check_soon)
        rewriting.interrupted.connect(self._abandon)

    @property
    def is_finding_more(self) -> bool:
        """For the open sentence."""
        return self._is_searching() or self._lacks_alternatives()

    @property
    def may_find_more(self) -> bool:
        current = self._current()
        if not current or self._is_searching() or self._rewriting.phase not in _HAS_MODELS:
            return False
        return 0 < len(current.candidates) < MAX_CANDIDATES and current.asked < MAX_CANDIDATES

    def follow_open_sentence(self) -> None:
        current = self._current()
        if not current or current.source != self._fruitless:
            self._fruitless = None
        if self._lacks_alternatives() and not self._opened.isActive():
            self._opened.start()

    def find_more(self) -> None:
        if (review := self._rewriting.review) and review.sentence and self.may_find_more:
            asked = max(review.sentence.asked, review.options.candidates)
            self._find(min(asked + _MORE, MAX_CANDIDATES), is_by_command=True)

    def _current(self) -> Sentence | None:
        return self._rewriting.review.sentence if self._rewriting.review else None

    def _is_searching(self) -> bool:
        current = self._current()
        return bool(current and self._search and self._search.source == current.source)

    def _lacks_alternatives(self) -> bool:
        review, current = self._rewriting.review, self._current()
        if not (review and current and self.may_find_more) or current.source == self._fruitless:
            return False
        return current.asked < review.options.candidates

    def _find_alternatives(self) -> None:
        if (review := self._rewriting.review) and self._lacks_alternatives():
            self._find(review.options.candidates, is_by_command=False)

    def _find(self, candidates: int, *, is_by_command: bool) -> None:
        review = self._rewriting.review
        assert review
        assert review.current is not None
        text, (start, end, _) = review.original.text(), review.source_span(review.current)
        offset_at, options = Positions(text).offset_at, review.options
        self._search = _Search(review.sentences[review.current].source, candidates, is_by_command)
        within = offset_at(start), offset_at(end)
        request = Rewrite(text, replace(options, candidates=candidates), within)
        self._rewriting.put_first(self._more, request)
        self._rewriting.changed.emit()

    def _abandon(self) -> None:
        self._more.abandon()
        self._checks.abandon()
        self._pause.stop()
        self._search = self._fruitless = None

    def _receive_more(self, replies: list[Reply]) -> None:
        for reply in replies:
            search = self._search
            if search and isinstance(reply, SegmentResult) and reply.source == search.source:
                self._search = None
                self._add_candidates(search, reply.candidates)
            elif search and isinstance(reply, Outcome):
                self._search, self._fruitless = None, search.source
                if isinstance(reply, Failed | Crashed):
                    self._rewriting.told.emit(sentence(reply.message))
        self._rewriting.changed.emit()

    def _add_candidates(self, search: _Search, found: Sequence[Candidate]) -> None:
        """They go last, so that the result stays and what the user has read keeps its number."""
        if not (review := self._rewriting.review):
            return
        for index in review.find(lambda each: each.source == search.source):
            old = review.sentences[index]
            if old.candidates and old.asked < search.candidates:
                shown = {candidate.text for candidate in old.candidates}
                new = [candidate for candidate in found if candidate.text not in shown]
                new = new[: search.candidates - len(old.candidates)]
                candidates = (*old.candidates, *new)
                review.update(index, replace(old, candidates=candidates, asked=search.candidates))
                if search.is_by_command:
                    news = f"Found {count(len(new), 'more rewrite')}."
                    self._rewriting.told.emit(news if new else "Found no others.")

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
