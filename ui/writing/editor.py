"""The plain-text editor: gives its text exactly, and reports each edit as narrowly as it can."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QPlainTextEdit

from ui.widgets import scaled, slim_scroll_bar
from ui.writing.marks import Marks
from ui.writing.mirror import Mirror
from ui.writing.positions import length
from ui.writing.rich_text import clipboard_data, with_markdown
from ui.writing.spans import Edit, Span

_BLOCK_BREAK = "\u2029"


def selected_text(cursor: QTextCursor) -> str:
    return cursor.selectedText().replace(_BLOCK_BREAK, "\n")


def _for_qt(text: str) -> str:
    """PySide takes these first characters for a byte order mark, so it is given one to take."""
    return f"\ufeff{text}" if text.startswith(("\ufeff", "\ufffe")) else text


def _end_undo_step(cursor: QTextCursor) -> None:
    # Qt merges the next keystroke into a step that ends with an insertion.
    cursor.insertText(" ")
    cursor.deletePreviousChar()
    cursor.endEditBlock()


class Editor(QPlainTextEdit):
    edited = Signal(object)  # one or more of Edit, made one after another from the top down
    clicked = Signal(int)  # the position
    caret_moved = Signal(int)  # by a key, to this position
    view_changed = Signal()  # other text may be in sight
    zoom_asked = Signal(int)  # in eighths of a degree of the mouse wheel

    def __init__(self) -> None:
        super().__init__()
        self.pastes_markdown = False  # for the lists, links and emphasis of formatted text
        self.mirror = Mirror()
        self.marks = Marks(self)
        # The layout is out of date while an edit is being reported, so it is read afterwards.
        self._settled = QTimer(self, singleShot=True, interval=0)
        self._settled.timeout.connect(self.view_changed)
        self.setAccessibleName("Text")
        self.setPlaceholderText("Write or paste your text here.")
        self.setFrameShape(QFrame.Shape.NoFrame)
        slim_scroll_bar(self)
        self.setFont(scaled(self.font(), 1.25))
        self.document().setDocumentMargin(24)
        # Qt takes the margin for an edit, which could be undone and would need saving.
        self.document().clearUndoRedoStacks()
        self.document().setModified(False)
        self.document().contentsChange.connect(self._report_edit)

    def text(self) -> str:
        # `toPlainText` would turn non-breaking spaces into ordinary ones.
        return self.document().toRawText().replace(_BLOCK_BREAK, "\n")

    def load(self, text: str) -> None:
        """Begin another document, with nothing to undo."""
        self.mirror.forget()
        self.setPlainText(_for_qt(text))

    def in_sight(self) -> Span:
        first = self.cursorForPosition(QPoint(0, 0))
        last = self.cursorForPosition(self.viewport().rect().bottomRight())
        return Span(first.position(), last.position())

    def top_position(self) -> int:
        """Of the first line in sight."""
        block = self.firstVisibleBlock()
        line = block.layout().lineAt(self.verticalScrollBar().value() - block.firstLineNumber())
        return block.position() + (line.textStart() if line.isValid() else 0)

    def scroll_to(self, position: int) -> None:
        """Bring its line to the top."""
        block = self.cursor_over(position, position).block()
        self.blockBoundingRect(block)  # which lays it out
        line = block.layout().lineForTextPosition(position - block.position())
        within = line.lineNumber() if line.isValid() else 0
        self.verticalScrollBar().setValue(block.firstLineNumber() + within)

    def select(self, span: Span) -> None:
        self.setTextCursor(self.cursor_over(span.start, span.end))

    def replace(self, replacements: Sequence[tuple[Span, str]]) -> None:
        """One undo step, apart from whatever is typed before and after. The spans are in order."""
        if not replacements:
            return
        edits, shift, keep_anchor = [], 0, QTextCursor.MoveMode.KeepAnchor
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for span, text in replacements:
            edit = Edit(span.start + shift, span.end + shift, length(text))
            cursor.setPosition(edit.start)
            cursor.setPosition(edit.end, keep_anchor)
            cursor.insertText(_for_qt(text))
            edits.append(edit)
            shift += edit.shift
        self.mirror.expect(edits)
        _end_undo_step(cursor)

    def overwrite(self, start: int, end: int, text: str) -> None:
        self.cursor_over(start, end).insertText(_for_qt(text))

    def reveal(self, span: Span) -> None:
        """Scroll to `span` if it is out of sight, and leave the caret where it is."""
        start, end = self.cursor_over(span.start, span.start), self.cursor_over(span.end, span.end)
        view = self.viewport().rect()
        if all(view.contains(self.cursorRect(cursor)) for cursor in (start, end)):
            return
        caret = self.textCursor()
        self.setTextCursor(start)
        self.centerCursor()
        scrolled_to = self.verticalScrollBar().value()
        self.setTextCursor(caret)
        self.verticalScrollBar().setValue(scrolled_to)

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        last = self.document().characterCount() - 1
        cursor = QTextCursor(self.document())
        cursor.setPosition(min(start, last))
        cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def createMimeDataFromSelection(self) -> QMimeData:
        return clipboard_data(selected_text(self.textCursor()))

    def insertFromMimeData(self, source: QMimeData) -> None:
        # Qt's own paste keeps half an emoji, which PySide drops, and so shifts all that follows.
        if self.pastes_markdown and source.hasHtml():
            self.paste_text(with_markdown(source.text(), source.html()))
        else:
            self.paste_text(source.text())

    def paste_plainly(self) -> None:
        self.paste_text(QApplication.clipboard().text())

    def paste_text(self, text: str) -> None:
        """At the caret, as an undo step of its own."""
        if text and not self.isReadOnly():
            cursor = self.textCursor()
            selected = cursor.selectionEnd() - cursor.selectionStart()
            is_all = 0 < selected == self.document().characterCount() - 1
            cursor.beginEditBlock()
            cursor.insertText(_for_qt(text))
            if is_all:  # It is another text, even if it begins or ends as the old one did.
                self.mirror.expect([Edit(0, selected, cursor.position())])
            _end_undo_step(cursor)
            self.ensureCursorVisible()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Shift+Enter would insert U+2028, which few programs read as a line end.
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        else:
            position, revision = self.textCursor().position(), self.document().revision()
            super().keyPressEvent(event)
            if position != self.textCursor().position() and revision == self.document().revision():
                self.caret_moved.emit(self.textCursor().position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.clicked.emit(self.textCursor().position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_asked.emit(event.angleDelta().y())
        else:
            super().wheelEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._settled.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._settled.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.marks.restyle()
        elif event.type() == QEvent.Type.FontChange:
            self._settled.start()

    def _report_edit(self, start: int, removed: int, added: int) -> None:
        text = selected_text(self.cursor_over(start, start + added))
        if edits := self.mirror.update(start, removed, text):
            self.edited.emit(edits)
            self._settled.start()
