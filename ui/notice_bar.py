"""A banner below the text, for what must stay in sight until it is read."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ui.buttons import Button
from ui.notes import Banner
from ui.wording import sentence


class NoticeBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._about_text = self._about_preferences = self._about_style = ""
        self.banner = Banner()
        dismiss = QAction("Dismiss", self)
        dismiss.triggered.connect(self._dismiss)
        self.dismiss_button = Button(dismiss, "Dismiss")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(24, 8, 16, 8)
        layout.addWidget(self.banner, 1)
        layout.addWidget(self.dismiss_button)
        self.hide()

    def about_text(self, message: str) -> None:
        self._about_text = message
        self._present()

    def about_preferences(self, problem: str) -> None:
        self._about_preferences = problem and sentence(problem)
        self._present()

    def about_style(self, message: str) -> None:
        self._about_style = message
        self._present()

    def withdraw(self) -> None:
        """What was said of the text no longer holds."""
        self.about_text("")

    def _dismiss(self) -> None:
        self._about_preferences = self._about_style = ""
        self.withdraw()

    def _present(self) -> None:
        parts = self._about_text, self._about_preferences, self._about_style
        text = "\n".join(filter(None, parts))
        self.banner.setText(text)
        self.setVisible(bool(text))
