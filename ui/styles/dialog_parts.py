"""What the dialogs about styles have in common."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QWidget,
)

from ui.widgets import click_once, plain_label


class SteppedDialog(QDialog):
    """Enter presses only the button that has the keyboard, and held down takes only one step."""

    def have_no_default(self) -> None:
        # Otherwise Enter in a field would also press whichever button comes first.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(focused := self.focusWidget(), QPushButton):
            click_once(focused, event)
        else:
            super().keyPressEvent(event)


def text_label(text: str, factor: float = 1, *, bold: bool = False) -> QLabel:
    label = plain_label(factor, bold=bold)
    label.setText(text)
    return label


def push_button(text: str) -> QPushButton:
    button = QPushButton()
    rename(button, text)
    return button


def rename(button: QPushButton, text: str) -> None:
    button.setText(text)
    button.setAccessibleName(text.replace("&", "").removesuffix("…"))


def button_row(*buttons: QWidget, left: QWidget | None = None) -> QHBoxLayout:
    row = QHBoxLayout()
    if left:
        row.addWidget(left, 1)
    else:
        row.addStretch(1)
    for button in buttons:
        row.addWidget(button)
    return row


def spaced_grid(across: int, down: int, parent: QWidget | None = None) -> QGridLayout:
    grid = QGridLayout(parent)
    grid.setHorizontalSpacing(across)
    grid.setVerticalSpacing(down)
    return grid


def scrolling(name: str, layout: QLayout) -> QScrollArea:
    content = QWidget()
    content.setLayout(layout)
    layout.setContentsMargins(0, 0, 4, 0)
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def start_at(widget: QWidget, area: QScrollArea) -> None:
    """Gives it the keyboard, and scrolls to it once the dialog has been laid out."""
    widget.setFocus()
    QTimer.singleShot(0, area, partial(area.ensureWidgetVisible, widget, 0, 0))


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def prepare(dialog: QDialog, title: str, width: int, height: int) -> None:
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)  # of the legible palette
    dialog.resize(QSize(width, height).boundedTo(dialog.screen().availableSize()))
