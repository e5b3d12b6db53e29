"""Small windows that stay above other programs'."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QCursor,
    QGuiApplication,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QHBoxLayout, QPushButton, QWidget

from ui.colours import colours, legible
from ui.widgets import plain_label
from ui.wording import sentence

_WIDTH = 560
_ABOVE_EDGE = 48
_READING_MILLISECONDS = 3000
_MILLISECONDS_A_CHARACTER = 50


class Floating(QWidget):
    def __init__(self, kind: Qt.WindowType) -> None:
        super().__init__(None, kind | Qt.WindowType.WindowStaysOnTopHint)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setPalette(legible(QApplication.palette()))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange:
            self.setPalette(legible(QApplication.palette()))
        return super().event(event)


class Strip(Floating):
    """At the foot of the screen. It never takes the keyboard, which stays where the caret is."""

    def __init__(self) -> None:
        flags = Qt.WindowType
        super().__init__(flags.Tool | flags.FramelessWindowHint | flags.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setWindowTitle("Inkshift")

    def come_up(self) -> None:
        screen = QGuiApplication.screenAt(QCursor.pos()) or self.screen()
        room = (self.screen() if self.isVisible() else screen).availableGeometry()
        width = min(_WIDTH, room.width())
        layout = self.layout()
        assert layout
        layout.activate()
        height = max(layout.totalHeightForWidth(width), layout.totalMinimumSize().height())
        left, top = room.center().x() - width // 2, room.bottom() - _ABOVE_EDGE - height
        self.setGeometry(left, top, width, height)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colours(self.palette()).muted)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


class Note(Strip):
    """A message. One that offers a remedy stays until it is answered."""

    def __init__(self) -> None:
        super().__init__()
        self.label = plain_label()
        self.remedy_button = QPushButton()
        self.close_button = QPushButton("Close")
        self._remedy: Callable[[], object] | None = None
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self.hide)
        self.close_button.clicked.connect(self.hide)
        self.remedy_button.clicked.connect(self._apply)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 12, 12, 12)
        for widget in (self.label, self.remedy_button, self.close_button):
            layout.addWidget(widget, int(widget is self.label))

    def tell(self, message: str) -> None:
        self.offer(message, "", None)
        self._reading.start(_READING_MILLISECONDS + _MILLISECONDS_A_CHARACTER * len(message))

    def offer(self, message: str, title: str, remedy: Callable[[], object] | None) -> None:
        self._reading.stop()
        self._remedy = remedy
        self.label.setText(sentence(message))
        self.remedy_button.setText(title)
        self.remedy_button.setVisible(remedy is not None)
        self.come_up()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.label.text()))

    def withdraw(self, remedy: Callable[[], object]) -> None:
        if remedy == self._remedy:
            self.hide()

    def _apply(self) -> None:
        self.hide()
        if self._remedy:
            self._remedy()
