"""The box in which the user edits a rewrite before accepting it."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.review.small_button import SmallButton
from ui.widgets import scaled
from ui.writing.editor import Editor

_LINES = 5


class WordingBox(QWidget):
    reworded = Signal(str)
    accepted = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.box = Editor()
        self.box.setAccessibleName("Your wording")
        self.box.setAccessibleDescription("Enter accepts it, and Escape cancels.")
        self.box.setPlaceholderText("")
        self.box.setFrameShape(Editor.Shape.StyledPanel)
        self.box.setFont(scaled(self.font(), 1.15))
        self.box.document().setDocumentMargin(8)
        self.box.setFixedHeight(_LINES * self.box.fontMetrics().lineSpacing() + 20)
        self.box.setTabChangesFocus(True)
        self.box.installEventFilter(self)
        self.box.edited.connect(self._announce)
        self.accept_button = SmallButton("Accept")
        self.accept_button.setAccessibleName("Accept your wording")
        self.accept_button.clicked.connect(self.accepted)
        self.cancel_button = SmallButton("Cancel")
        self.cancel_button.setAccessibleName("Cancel editing")
        self.cancel_button.clicked.connect(self.cancelled)

        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 2, 4)
        layout.addWidget(self.box, 0, 0, 1, 3)
        layout.addWidget(self.accept_button, 1, 1)
        layout.addWidget(self.cancel_button, 1, 2)
        layout.setColumnStretch(0, 1)

    def present(self, wording: str) -> None:
        if wording != self.box.text():
            self.box.load(wording)
            self.box.moveCursor(QTextCursor.MoveOperation.End)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_enter = is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if not is_enter and event.key() != Qt.Key.Key_Escape:
            return False
        # Accepting the override keeps the keys from the window, where they rewrite and cancel.
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            (self.accepted if is_enter else self.cancelled).emit()
        return True

    def _announce(self) -> None:
        self.reworded.emit(self.box.text())
