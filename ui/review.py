"""The suggestions from one rewrite that still wait for the user, kept in step with the text."""

from dataclasses import dataclass

from assistant.options import Options
from assistant.results import SegmentResult
from ui.positions import Positions
from ui.spans import Edit, Span

_CLOSING = tuple(".?!…:\"”’')")


@dataclass
class Suggestion:
    number: int  # from 1, in order of arrival
    result: SegmentResult
    span: Span


class Review:
    """`text` is what was sent to be rewritten, and it began at position `origin`."""

    def __init__(self, text: str, origin: int, options: Options) -> None:
        self.options = options
        self.pending: list[Suggestion] = []
        self.offered = self.applied = self.skipped = self.dropped = self.already_fine = 0
        self._positions = Positions(text, origin)
        self._edits: list[Edit] = []
        self._index = 0

    @property
    def current(self) -> Suggestion | None:
        return self.pending[self._index] if self.pending else None

    def add(self, result: SegmentResult) -> None:
        unchanged = not result.candidates or result.candidates[0].text == result.source
        if unchanged and not result.warnings:
            self.already_fine += 1
        elif span := self._locate(result):
            self.offered += 1
            self.pending.append(Suggestion(self.offered, result, span))
        else:
            self.dropped += 1

    def follow(self, edit: Edit) -> bool:
        """Move every suggestion with its sentence. Says whether `edit` made any stale."""
        self._edits.append(edit)
        kept = []
        kept_before_current = 0
        for index, suggestion in enumerate(self.pending):
            if span := suggestion.span.after(edit):
                suggestion.span = span
                kept.append(suggestion)
                kept_before_current += index < self._index
        lost = len(self.pending) - len(kept)
        self.pending, self._index = kept, kept_before_current
        self.dropped += lost
        self.move(0)
        return lost > 0

    def move(self, steps: int) -> None:
        """Wraps round at either end."""
        self._index = (self._index + steps) % max(len(self.pending), 1)

    def move_to(self, position: int) -> None:
        for index, suggestion in enumerate(self.pending):
            if suggestion.span.start <= position <= suggestion.span.end:
                self._index = index

    def remove_current(self) -> None:
        del self.pending[self._index]
        self.move(0)

    def _locate(self, result: SegmentResult) -> Span | None:
        unfinished = not result.source.endswith(_CLOSING)
        span = Span(self._positions.of(result.start), self._positions.of(result.end), unfinished)
        for edit in self._edits:
            moved = span.after(edit)
            if moved is None:
                return None
            span = moved
        return span
