"""The microphone button, drawn so that it follows the theme."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QPushButton

from ui.colours import colours

_WIDTH = 44


class MicrophoneButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.is_on = False
        self.setAccessibleName("Start Dictating")
        # A click must leave the caret in the editor.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def present(self, name: str, tip: str, *, is_on: bool) -> None:
        self.setAccessibleName(name)
        self.setToolTip(tip)
        self.is_on = is_on
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        shades = colours(self.palette())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink = self.palette().color(QPalette.ColorRole.ButtonText)
            if self.is_on:
                ink = shades.paper
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(shades.removed)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 3, 3)
            painter.translate(QRectF(self.rect()).center())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawRoundedRect(QRectF(-2.5, -7.5, 5, 10), 2.5, 2.5)
            painter.setPen(QPen(ink, 1.3, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(QRectF(-5, -5, 10, 10), 0, -180 * 16)
            painter.drawLine(QPointF(0, 5), QPointF(0, 7.5))
