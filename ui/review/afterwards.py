"""Watches sentences that were accepted a moment ago for what the user types into them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic

from assistant.userdata.choices.afterwards import continues, wording_after
from ui.review.decision import Decision
from ui.review.steps import Move
from ui.writing.spans import Edit
from ui.writing.track import Track

WATCH_SECONDS = 90  # from the accept, or from the latest edit of the sentence


@dataclass(eq=False)
class _Watched:
    decision: Decision
    text: str
    since: float


class Afterwards:
    """`read` gives a stretch of the text as it is now."""

    def __init__(self, read: Callable[[int, int], str]) -> None:
        self._read = read
        self._track: Track[_Watched] = Track()
        self._edited: dict[Decision, str] = {}

    def watch(self, moves: Sequence[Move]) -> None:
        for move in moves:
            # The range is one short at either end, so that a neighbour may border on it.
            place = self._track.touching(move.span.start + 1, move.span.end - 1)
            watched = _Watched(move.decision, move.text, monotonic())
            self._track.splice(place, [(move.span.start, move.span.end, watched)], 0)

    def follow(self, edits: Sequence[Edit], *, is_typed: bool) -> bool:
        """Says whether there are wordings to take. An accept, or its undoing, is not typed."""
        for edit in edits:
            touched, kept = self._track.touching(edit.start, edit.end), []
            for index in touched:
                watched, (start, end) = self._track.items[index], self._track.place(index)
                if monotonic() - watched.since > WATCH_SECONDS:
                    continue
                if edit.start <= start and end <= edit.end:
                    continue  # What is typed in its place may well be the next message.
                if is_typed and self._is_within(edit, start, end, watched.text):
                    # Later edits lie below, so the text up to here is already as it will stay.
                    watched.text, watched.since = self._read(start, end + edit.shift), monotonic()
                    self._edited[watched.decision] = watched.text
                    kept.append((start, end + edit.shift, watched))
                elif edit.start >= end > start:
                    kept.append((start, end, watched))
                elif edit.end <= start < end:
                    kept.append((start + edit.shift, end + edit.shift, watched))
            self._track.splice(touched, kept, edit.shift)
        return bool(self._edited)

    def take(self) -> list[tuple[Decision, str]]:
        """The sentences that have been edited since the last call, with their new wordings."""
        edited, self._edited = self._edited, {}
        return [
            (decision, wording_after(decision.made.chosen, text))
            for decision, text in edited.items()
            if decision.made
        ]

    def _is_within(self, edit: Edit, start: int, end: int, text: str) -> bool:
        if edit.start == edit.end == end:
            return continues(text, self._read(end, end + edit.added))
        return start <= edit.start and edit.end <= end
