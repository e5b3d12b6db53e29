"""The two kinds of text that the pages put beside their controls."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel

from ui.banner import Banner
from ui.widgets import plain_label
from ui.wording import sentence


def hint(text: str) -> QLabel:
    label = plain_label(0.92)
    label.setText(text)
    return label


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
