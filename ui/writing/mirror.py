"""A copy of the editor's text, which counts its words and tells what each change really was."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence

from ui.writing.positions import from_units, units
from ui.writing.spans import Edit, Span

_Key = tuple[int, int, int]
# Two emoji may share one of their two UTF-16 units, and an edit must not split them.
_FIRST_HALVES, _SECOND_HALVES = range(0xD800, 0xDC00), range(0xDC00, 0xE000)


class Mirror:
    def __init__(self) -> None:
        self.words = 0
        self._units = units("")
        self._expected: Sequence[Edit] = ()
        self._remembered: dict[_Key, Sequence[Edit]] = {}

    def text(self, start: int = 0, end: int | None = None) -> str:
        return from_units(self._units[max(start, 0) : end])

    def copy(self) -> "array[int]":
        return self._units[:]

    def holds(self, span: Span, source: str) -> bool:
        """Whether `span` is `source`, with no letters typed onto its first or last word."""
        grown = self._is_inside_word(span.start) or self._is_inside_word(span.end)
        return not grown and self.text(span.start, span.end) == source

    def expect(self, edits: Sequence[Edit]) -> None:
        """The next change is these edits, from the top down. Qt names only the stretch from the
        first to the last, and does the same when they are undone or redone."""
        self._expected = edits

    def forget(self) -> None:
        self._remembered.clear()

    def update(self, start: int, removed: int, text: str) -> Sequence[Edit]:
        """Replace a stretch with `text`, and say what changed as narrowly as is known."""
        expected, self._expected = self._expected, ()
        old, new = self._units[start : start + removed], units(text)
        self.words -= len(self.text(start - 1, start + removed + 1).split())
        self._units[start : start + removed] = new
        self.words += len(self.text(start - 1, start + len(new) + 1).split())
        if old == new:
            return ()

        # After a paste, an undo or an input method, Qt may name far more than what changed.
        lead = _shared_lead(old, new)
        if lead and old[lead - 1] in _FIRST_HALVES:
            lead -= 1
        trail = _shared_lead(old[lead:][::-1], new[lead:][::-1])
        if trail and old[-trail] in _SECOND_HALVES:
            trail -= 1
        start, old, new = start + lead, old[lead : len(old) - trail], new[lead : len(new) - trail]
        before, after = hash(old.tobytes()), hash(new.tobytes())
        if expected and sum(edit.shift for edit in expected) == len(new) - len(old):
            self._remembered[start, before, after] = expected
            self._remembered[start, after, before] = _undoing(expected)
        narrow = Edit(start, start + len(old), len(new), new[:1] == units("\n"))
        return self._remembered.get((start, before, after), (narrow,))

    def _is_inside_word(self, position: int) -> bool:
        if not 0 < position < len(self._units):
            return False
        return (chr(self._units[position - 1]) + chr(self._units[position])).isalnum()


def _shared_lead(old: "array[int]", new: "array[int]") -> int:
    first, second = old.tobytes(), new.tobytes()
    ends = range(old.itemsize, min(len(first), len(second)) + 1, old.itemsize)
    return bisect_left(ends, True, key=lambda end: not first.startswith(second[:end]))


def _undoing(edits: Sequence[Edit]) -> list[Edit]:
    undoing, shift = [], 0
    for edit in edits:
        start = edit.start - shift
        undoing.append(Edit(start, start + edit.added, edit.end - edit.start))
        shift += edit.shift
    return undoing
