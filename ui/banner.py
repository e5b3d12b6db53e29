"""A boxed line that tells of a problem without interrupting the user."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from ui.colours import colours
from ui.widgets import fit_to_width


class Banner(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, margin=10)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        fit_to_width(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = colours(self.palette())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(shades.warning)
            painter.setBrush(shades.alert)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        super().paintEvent(event)
