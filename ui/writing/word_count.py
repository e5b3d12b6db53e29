"""The number of words in the text, and in the selection."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel

from ui.wording import count
from ui.writing.editor import Editor

_SELECTION_MILLISECONDS = 150  # a long selection is counted once it has stopped growing


class WordCount(QLabel):
    def __init__(self, editor: Editor) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._editor = editor
        self.setContentsMargins(12, 0, 12, 0)
        self._timer = QTimer(self, singleShot=True, interval=_SELECTION_MILLISECONDS)
        self._timer.timeout.connect(self._count_selection)
        editor.selectionChanged.connect(self._timer.start)
        editor.edited.connect(self._show_total)
        self._show_total()

    def _show_total(self) -> None:
        self.setText(count(self._editor.mirror.words, "word"))

    def _count_selection(self) -> None:
        self._show_total()
        if selected := len(self._editor.textCursor().selectedText().split()):
            self.setText(f"{selected:,} of {self.text()}")
