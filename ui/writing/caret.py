"""Stills the caret when the writer rests, since each blink wakes the processor."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit

_MILLISECONDS = 10_000  # after the caret last moved, as in GTK


class Blinking(QObject):
    def __init__(self, editors: tuple[QPlainTextEdit, ...], parent: QObject) -> None:
        super().__init__(parent)
        self._usual = 0  # the system's flash time, while the caret is still
        self.timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self.timer.timeout.connect(self._still)
        for editor in editors:
            editor.cursorPositionChanged.connect(self.wake)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self.wake)

    def wake(self) -> None:
        if self._usual:
            QApplication.setCursorFlashTime(self._usual)
        self._usual = 0
        self.timer.start()

    def _still(self) -> None:
        self._usual = QApplication.cursorFlashTime()
        QApplication.setCursorFlashTime(0)
