"""A button for the status bar, which tells of work in a closed dialog and leads back to it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from ui.names import as_text

_LONGEST_STATUS = 360  # pixels; the status bar would otherwise widen the window


class Indicator(QToolButton):
    def __init__(self, name: str) -> None:
        super().__init__(autoRaise=True)
        self.hide()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def tell(self, status: str) -> None:
        metrics = self.fontMetrics()
        fitted = metrics.elidedText(status, Qt.TextElideMode.ElideMiddle, _LONGEST_STATUS)
        self.setText(as_text(fitted))
        self.setAccessibleDescription(status)
        self.setVisible(bool(status))
