"""The plain-text editor: gives its text exactly, and reports each edit as narrowly as it can."""

from PySide6.QtCore import QEvent, QMimeData, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit

from ui.colours import colours
from ui.positions import units
from ui.spans import Edit, Span, shared_ends
from ui.widgets import scaled

_BLOCK_BREAK = "\u2029"


def selected_text(cursor: QTextCursor) -> str:
    return cursor.selectedText().replace(_BLOCK_BREAK, "\n")


class Editor(QPlainTextEdit):
    edited = Signal(Edit)
    clicked = Signal(int)  # the position

    def __init__(self) -> None:
        super().__init__()
        self._known = units("")
        self.setAccessibleName("Text")
        self.setPlaceholderText("Write or paste your text here.")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(scaled(self.font(), 1.25))
        self.document().setDocumentMargin(24)
        self.document().contentsChange.connect(self._report_edit)

    def text(self) -> str:
        # `toPlainText` would turn non-breaking spaces into ordinary ones.
        return self.document().toRawText().replace(_BLOCK_BREAK, "\n")

    def holds(self, span: Span, source: str) -> bool:
        """Whether `span` is `source`, with no letters typed onto its first or last word."""
        grown = self._inside_word(span.start) or self._inside_word(span.end)
        return not grown and selected_text(self._cursor(span.start, span.end)) == source

    def take_selection(self) -> QTextCursor | None:
        """The selection widened to whole words, as a cursor that moves with the text.

        The editor's own selection is cleared, because it would hide the highlighted sentence.
        """
        caret = self.textCursor()
        if not caret.hasSelection():
            return None
        start, end = caret.selectionStart(), caret.selectionEnd()
        while self._inside_word(start):
            start -= 1
        while self._inside_word(end):
            end += 1
        caret.clearSelection()
        self.setTextCursor(caret)
        return self._cursor(start, end)

    def replace(self, span: Span, text: str) -> None:
        """One undo step, apart from whatever is typed before and after."""
        cursor = self._cursor(span.start, span.end)
        cursor.beginEditBlock()
        # Qt merges the next keystroke into a step that ends with an insertion.
        cursor.insertText(text + " ")
        cursor.deletePreviousChar()
        cursor.endEditBlock()

    def highlight(self, span: Span | None) -> None:
        selections = []
        if span:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = self._cursor(span.start, span.end)
            selection.format.setBackground(colours(self.palette()).sentence)
            selections.append(selection)
        self.setExtraSelections(selections)

    def reveal(self, span: Span) -> None:
        """Scroll to `span` if it is out of sight, and leave the caret where it is."""
        start, end = self._cursor(span.start, span.start), self._cursor(span.end, span.end)
        view = self.viewport().rect()
        if all(view.contains(self.cursorRect(cursor)) for cursor in (start, end)):
            return
        caret = self.textCursor()
        self.setTextCursor(start)
        self.centerCursor()
        scrolled_to = self.verticalScrollBar().value()
        self.setTextCursor(caret)
        self.verticalScrollBar().setValue(scrolled_to)

    def createMimeDataFromSelection(self) -> QMimeData:
        # Qt's own copy loses non-breaking spaces. Its object is refilled, since one made in Python
        # crashes the program at exit if it is still on the clipboard.
        data = super().createMimeDataFromSelection()
        data.text()  # It fills itself when first read, which would undo the refill.
        data.clear()
        data.setText(selected_text(self.textCursor()))
        return data

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Shift+Enter would insert U+2028, which few programs read as a line end.
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.clicked.emit(self.textCursor().position())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            for selection in self.extraSelections():
                cursor = selection.cursor
                self.highlight(Span(cursor.selectionStart(), cursor.selectionEnd()))

    def _cursor(self, start: int, end: int) -> QTextCursor:
        last = self.document().characterCount() - 1
        cursor = QTextCursor(self.document())
        cursor.setPosition(min(start, last))
        cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _inside_word(self, position: int) -> bool:
        around = self._known[max(position - 1, 0) : position + 1]
        return len(around) == 2 and "".join(map(chr, around)).isalnum()

    def _report_edit(self, start: int, removed: int, added: int) -> None:
        # After a paste, an undo or an input method, Qt may name far more than what changed.
        old = self._known[start : start + removed]
        new = units(selected_text(self._cursor(start, start + added)))
        self._known[start : start + removed] = new
        if old != new:
            lead, trail = shared_ends(old, new)
            inserted = new[lead : len(new) - trail]
            opens_line = inserted[:1] == units("\n")
            self.edited.emit(
                Edit(start + lead, start + len(old) - trail, len(inserted), opens_line)
            )
