"""Finds and replaces a phrase in the editor."""

import re
from bisect import bisect_left

from PySide6.QtCore import QObject

from ui.writing.editor import Editor
from ui.writing.marks import Layer
from ui.writing.positions import Positions
from ui.writing.spans import Span


class Finder(QObject):
    """An edit searches only what is in sight. The whole text is searched when that is asked."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._pattern: re.Pattern[str] | None = None
        self._matches: list[Span] | None = None
        editor.edited.connect(self._forget)
        editor.view_changed.connect(self._mark)

    def look_for(self, phrase: str, *, match_case: bool = False, whole: bool = False) -> None:
        # Nobody can see which kind of space or apostrophe a text has.
        pattern = re.sub("['’]", "['’]", re.escape(phrase).replace(r"\ ", "[ \u00a0]"))
        pattern = rf"(?<!\w){pattern}(?!\w)" if whole else pattern
        compiled = re.compile(pattern, 0 if match_case else re.IGNORECASE) if phrase else None
        if compiled != self._pattern:
            self._pattern = compiled
            self._forget()
        self._mark()

    @property
    def matches(self) -> list[Span]:
        if self._matches is None:
            self._matches = self._search(0, None)
        return self._matches

    @property
    def selected(self) -> int | None:
        """The index of the match that the editor's selection is."""
        caret = self._editor.textCursor()
        span = Span(caret.selectionStart(), caret.selectionEnd())
        index = bisect_left(self.matches, span)
        return index if self.matches[index : index + 1] == [span] else None

    def go(self, steps: int) -> None:
        """Select the next or the previous match. With 0, one that is selected stays."""
        if self.matches:
            start = self._editor.textCursor().selectionStart()
            index = bisect_left(self.matches, Span(start, start))
            if steps < 0 or self.selected is not None:
                index += steps
            self._editor.select(self.matches[index % len(self.matches)])

    def replace(self, text: str) -> None:
        """Replace the selected match, if there is one, and select the next."""
        if (index := self.selected) is not None:
            self._editor.replace([(self.matches[index], text)])
            caret = self._editor.textCursor().selectionEnd()
            self._editor.select(Span(caret, caret))
        self.go(0)

    def replace_all(self, text: str) -> int:
        matches = self.matches
        self._editor.replace([(span, text) for span in matches])
        return len(matches)

    def _forget(self) -> None:
        self._matches = None

    def _mark(self) -> None:
        spans = []
        if self._pattern:
            sight, margin = self._editor.in_sight(), len(self._pattern.pattern) + 1
            spans = self._search(max(sight.start - margin, 0), sight.end + margin)
        self._editor.marks.show(Layer.FOUND, spans)

    def _search(self, start: int, end: int | None) -> list[Span]:
        if not self._pattern:
            return []
        text = self._editor.mirror.text(start, end)
        position = Positions(text, start).of
        return [Span(position(m.start()), position(m.end())) for m in self._pattern.finditer(text)]
