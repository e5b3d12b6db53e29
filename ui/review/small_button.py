"""A quiet button for use among the cards."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolButton, QWidget

from ui.widgets import click_once


class SmallButton(QToolButton):
    def __init__(self, text: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setText(text)
        self.setAccessibleName(text)
        # A click must leave the caret in the editor.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        click_once(self, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has put the next change under the pointer, and it has not been read.
        event.accept()
