"""Hints, banners and problems: text that is shown beside controls, and interrupts nobody."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from ui.colours import colours
from ui.widgets import fit_to_width, plain_label
from ui.wording import sentence


def hint(text: str) -> QLabel:
    label = plain_label(0.92)
    label.setText(text)
    return label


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


class Problem(Banner):
    """Hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.hide()

    def tell(self, message: str) -> None:
        text = sentence(message) if message else ""
        if text and text != self.text():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self.setText(text)
        self.setVisible(bool(text))
