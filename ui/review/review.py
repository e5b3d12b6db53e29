"""The suggestions from one rewrite, kept in step with the text."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Sequence
from operator import attrgetter

from assistant.results import SegmentResult
from assistant.userdata.options import Options
from ui.review.suggestion import Fate, Stage, Suggestion
from ui.writing.snapshot import Snapshot
from ui.writing.spans import Edit, Span, covering, is_unfinished, joins
from ui.writing.track import Track

_NUMBER = attrgetter("number")
_CONTEXT = 40  # characters, to see past the spaces beside a sentence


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
        index = bisect_left(self._track.items, suggestion.number, key=_NUMBER)
        return Span(*self._track.place(index))

    def stands_alone(self, suggestion: Suggestion) -> bool:
        """False if words typed beside the sentence have made it a part of a longer one.

        To be asked only when accepting, since a new sentence looks the same until it is ended.
        """
        result, (start, end, _) = suggestion.result, self.span(suggestion)
        then = joins(
            self.text[max(result.start - _CONTEXT, 0) : result.start],
            result.source,
            self.text[result.end : result.end + _CONTEXT],
        )
        now = joins(
            self._read(max(start - _CONTEXT, 0), start),
            suggestion.stage.text,
            self._read(end, end + _CONTEXT),
        )
        return all(was or not is_joined for was, is_joined in zip(then, now, strict=True))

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
        self._follow_in_snapshot(edits)
        whole, kept = covering(edits), []
        touched = self._track.touching(whole.start, whole.end)
        passed = shift = 0  # the edits above the suggestion, and how far they move it
        revived = None
        for index in touched:
            suggestion, (start, end) = self._track.items[index], self._track.place(index)
            while passed < len(edits) and edits[passed].end < start + shift:
                shift += edits[passed].shift
                passed += 1
            stage = suggestion.stage
            span = Span(start + shift, end + shift, is_unfinished(stage.text))
            if moved := self._carry(suggestion, span, edits, passed):
                kept.append((moved.start, moved.end, suggestion))
                if suggestion.stage is not stage and suggestion.stage.fate is Fate.PENDING:
                    revived = revived or suggestion
            elif suggestion.stage.fate is Fate.PENDING:
                self.enter(suggestion, suggestion.stage._replace(fate=Fate.DROPPED))
        self._track.splice(touched, kept, whole.shift)
        self.current = revived or self.current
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

    def _carry(
        self, suggestion: Suggestion, span: Span, edits: Sequence[Edit], first: int
    ) -> Span | None:
        """Where the sentence is after the edits from `first` on, or None if they changed it."""
        for index in range(first, len(edits)):
            edit = edits[index]
            if edit.start > span.end:
                break
            # An accept, an undo or a redo replaces the whole sentence with a known one.
            is_whole, end = edit[:2] == span[:2], edit.start + edit.added
            if is_whole and (stage := suggestion.stages.get(self._read(edit.start, end))):
                self.enter(suggestion, stage)
                span = Span(edit.start, end, is_unfinished(stage.text))
            elif moved := span.after(edit):
                span = moved
            else:
                return None
        return span

    def _follow_in_snapshot(self, edits: Sequence[Edit]) -> None:
        """Results that are still to come lie below the last, so edits above it count as one."""
        if self._snapshot:
            last = len(self._track.items) - 1
            reached, above = self._track.place(last)[1] if last >= 0 else 0, 0
            while above < len(edits) and edits[above].end <= reached:
                reached += edits[above].shift
                above += 1
            for edit in (covering(edits[:above]), *edits[above:]) if above else edits:
                self._snapshot.follow(edit)
