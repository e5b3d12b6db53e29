"""Shows how loud the microphone is."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar

from ui.colours import colours

_RANGE_DECIBELS = 60
_BARS = 20
_FALL = 3  # decibels from one reading to the next, slow enough for the eye


class Meter(QProgressBar):
    """Its value is in decibels above the quietest that it shows."""

    def __init__(self) -> None:
        super().__init__(maximum=_RANGE_DECIBELS, value=0, textVisible=False)
        self.setAccessibleName("Microphone level")
        self.setFixedSize(6 * _BARS, 14)

    def show_peak(self, peak: float) -> None:
        level = _RANGE_DECIBELS + 20 * math.log10(min(peak, 1)) if peak > 0 else 0
        self.setValue(max(round(level), self.value() - _FALL, 0))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, lit = colours(self.palette()), round(self.value() / _RANGE_DECIBELS * _BARS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(_BARS):
                colour = shades.removed if bar == _BARS - 1 else shades.accent
                painter.setBrush(colour if bar < lit else shades.border)
                painter.drawRoundedRect(QRectF(6 * bar, 0, 4, self.height()), 1.5, 1.5)
