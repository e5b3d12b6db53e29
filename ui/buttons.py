"""The main window's flat buttons and its icons, painted so that they follow the theme."""

from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from assistant.paths import RESOURCES
from ui.colours import colours
from ui.widgets import click_once, keys, scaled

ICON = 16  # pixels
_PADDING, _GAP, _RADIUS = 12, 7, 7
_DISABLED = 0.45  # opacity


class Look(Enum):
    PRIMARY = auto()  # the next thing to do
    PLAIN = auto()
    QUIET = auto()  # no frame until it is pointed at
    WARNING = auto()
    RECORDING = auto()


class Button(QPushButton):
    """With an `action`, it triggers that, and is enabled only when that is."""

    def __init__(
        self, action: QAction | None, text: str = "", icon: str = "", look: Look = Look.PLAIN
    ) -> None:
        super().__init__(text)
        self.icon_name, self.look = icon, look
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        # A click must leave the caret in the editor.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if action:
            name, shortcut = action.iconText(), keys(action.shortcut())
            self.setAccessibleName(name)
            self.setToolTip(f"{name} ({shortcut})" if shortcut else "" if text else name)
            self.setEnabled(action.isEnabled())
            action.enabledChanged.connect(self.setEnabled)
            self.clicked.connect(action.trigger)

    def restyle(self, look: Look, icon: str = "") -> None:
        self.look, self.icon_name = look, icon or self.icon_name
        self.update()

    def sizeHint(self) -> QSize:
        height = control_height(self)
        return QSize(self._content_width() + 2 * _PADDING if self.text() else height, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            click_once(self, event)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = paint_control(painter, self, self.look, is_down=self.isDown())
            left = (self.width() - self._content_width()) / 2
            if self.icon_name:
                place = QRectF(left, (self.height() - ICON) / 2, ICON, ICON)
                paint_icon(painter, self.icon_name, place, ink)
                left += ICON + _GAP
            painter.setPen(ink)
            painter.setFont(scaled(self.font(), 1))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextShowMnemonic
            painter.drawText(QRectF(left, 0, self.width(), self.height()), flags, self.text())

    def _content_width(self) -> int:
        words = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()).width()
        if not self.text():
            return ICON
        return words + (ICON + _GAP if self.icon_name else 0)


def control_height(control: QWidget) -> int:
    return control.fontMetrics().height() + 16


def paint_control(painter: QPainter, control: QWidget, look: Look, *, is_down: bool) -> QColor:
    """Its rounded background. Gives the colour for what is written on that."""
    shades = colours(control.palette())
    on_accent = control.palette().color(
        QPalette.ColorGroup.Active, QPalette.ColorRole.HighlightedText
    )
    clear = QColor(Qt.GlobalColor.transparent)
    fill, edge, ink = {
        Look.PRIMARY: (shades.accent, shades.accent, on_accent),
        Look.PLAIN: (shades.paper, shades.border, shades.text),
        Look.QUIET: (clear, clear, shades.text),
        Look.WARNING: (shades.alert, shades.warning, shades.warning),
        Look.RECORDING: (shades.removed, shades.removed, shades.paper),
    }[Look.PLAIN if look is Look.PRIMARY and not control.isEnabled() else look]
    frame = QRectF(control.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(1 if control.isEnabled() else _DISABLED)
    painter.setPen(edge)
    painter.setBrush(fill)
    painter.drawRoundedRect(frame, _RADIUS, _RADIUS)
    if control.isEnabled() and (is_down or control.underMouse()):
        wash = QColor(shades.text)
        wash.setAlphaF(0.16 if is_down else 0.07)
        painter.setBrush(wash)
        painter.drawRoundedRect(frame, _RADIUS, _RADIUS)
    if control.hasFocus():
        inset = 2.5 if look is Look.PRIMARY else 0.5
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(ink, 1.2) if look is Look.PRIMARY else QPen(shades.accent, 2))
        painter.drawRoundedRect(frame.adjusted(inset, inset, -inset, -inset), 5, 5)
    return ink


def paint_icon(painter: QPainter, name: str, place: QRectF, colour: QColor) -> None:
    _renderer(name, colour.name()).render(painter, place)


@lru_cache(64)
def _renderer(name: str, colour: str) -> QSvgRenderer:
    drawing = (RESOURCES / "icons" / "lucide" / f"{name}.svg").read_bytes()
    return QSvgRenderer(drawing.replace(b"currentColor", colour.encode()))
