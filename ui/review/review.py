"""The suggestions from one rewrite, kept in step with the text."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter

from assistant.options import Options
from assistant.results import SegmentResult
from ui.review.suggestion import Fate, Stage, Suggestion
from ui.writing.snapshot import Snapshot
from ui.writing.spans import Edit, Span, is_unfinished
from ui.writing.track import Track

_NUMBER = attrgetter("number")


class Review:
    """`text` is what was sent to be rewritten. `read` gives a stretch of the text as it is now."""

    def __init__(self, text: str, options: Options, read: Callable[[int, int], str]) -> None:
        self.text = text
        self.options = options
        self.suggestions: list[Suggestion] = []
        self.already_fine: list[SegmentResult] = []
        self.pending: list[Suggestion] = []
        self.current: Suggestion | None = None
        self.fates: Counter[Fate] = Counter()
        self._read = read
        self._snapshot: Snapshot | None = Snapshot(text)
        self._track: Track[Suggestion] = Track()

    def add(self, result: SegmentResult) -> None:
        assert self._snapshot is not None
        unchanged = not result.candidates or result.candidates[0].text == result.source
        unfinished = is_unfinished(result.source)
        if unchanged and not result.warnings:
            self.already_fine.append(result)
        elif span := self._snapshot.locate(result.start, result.end, unfinished=unfinished):
            number, stage = len(self.suggestions) + 1, Stage(result.source)
            suggestion = Suggestion(number, result, self.options.candidates, stage)
            suggestion.stages[stage.text] = stage
            self.suggestions.append(suggestion)
            self.pending.append(suggestion)
            self.current = self.current or suggestion
            self.fates[Fate.PENDING] += 1
            self._track.append(span.start, span.end, suggestion)
        else:
            self.fates[Fate.DROPPED] += 1

    def finish(self) -> None:
        """No more results will be added."""
        self._snapshot = None

    def span(self, suggestion: Suggestion) -> Span:
        return self._span(bisect_left(self._track.items, suggestion.number, key=_NUMBER))

    def enter(self, suggestion: Suggestion, stage: Stage) -> None:
        """Move to a stage that leaves the text as it is, or that the text has already reached."""
        old, suggestion.stage = suggestion.stage, stage
        suggestion.stages[stage.text] = stage
        self.fates[old.fate] -= 1
        self.fates[stage.fate] += 1
        if old.fate is Fate.PENDING and stage.fate is not Fate.PENDING:
            index = bisect_left(self.pending, suggestion.number, key=_NUMBER)
            del self.pending[index]
            suggestion.wording = None
            if suggestion is self.current:
                self.current = self.pending[index % len(self.pending)] if self.pending else None
        elif old.fate is not Fate.PENDING and stage.fate is Fate.PENDING:
            insort(self.pending, suggestion, key=_NUMBER)

    def follow(self, edits: Sequence[Edit]) -> bool:
        """Move every suggestion with its sentence. Says whether the edits made any stale."""
        dropped = self.fates[Fate.DROPPED]
        revived = []
        for edit in edits:
            if self._snapshot:
                self._snapshot.follow(edit)
            touched = self._track.touching(edit.start, edit.end)
            kept = []
            for index in touched:
                suggestion, span = self._track.items[index], self._span(index)
                if stage := self._stage_after(edit, suggestion, span):
                    self.enter(suggestion, stage)
                    kept.append((edit.start, edit.start + edit.added, suggestion))
                    if stage.fate is Fate.PENDING:
                        revived.append(suggestion)
                elif moved := span.after(edit):
                    kept.append((moved.start, moved.end, suggestion))
                elif suggestion.stage.fate is Fate.PENDING:
                    self.enter(suggestion, replace(suggestion.stage, fate=Fate.DROPPED))
            self._track.splice(touched, kept, edit.shift)
        self.current = next((s for s in revived if s.stage.fate is Fate.PENDING), self.current)
        return self.fates[Fate.DROPPED] > dropped

    def move(self, steps: int) -> None:
        """Wraps round at either end."""
        if self.current:
            index = bisect_left(self.pending, self.current.number, key=_NUMBER)
            self.current = self.pending[(index + steps) % len(self.pending)]

    def move_to(self, position: int) -> None:
        for index in self._track.touching(position, position):
            if self._track.items[index].stage.fate is Fate.PENDING:
                self.current = self._track.items[index]

    def _span(self, index: int) -> Span:
        return Span(*self._track.place(index), is_unfinished(self._track.items[index].stage.text))

    def _stage_after(self, edit: Edit, suggestion: Suggestion, span: Span) -> Stage | None:
        """The stage that an accept, an undo or a redo has brought the whole sentence to."""
        if (edit.start, edit.end) != (span.start, span.end):
            return None
        return suggestion.stages.get(self._read(edit.start, edit.start + edit.added))
