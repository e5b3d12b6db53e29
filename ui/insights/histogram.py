"""A histogram of one score before and after. Hatching tells the two apart without colour."""

from collections.abc import Callable, Sequence
from statistics import fmean

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ui.colours import Colours, colours
from ui.widgets import scaled

BINS = 10
_SERIES = ("Before", "After")
_Align = Qt.AlignmentFlag


class Histogram(QWidget):
    def __init__(self, title: str, low: float, high: float, write: Callable[[float], str]) -> None:
        super().__init__()
        self.counts = ([0] * BINS, [0] * BINS)
        self._title, self._low, self._high, self._write = title, low, high, write
        self._legend = list(_SERIES)
        self.setAccessibleName(f"{title} histogram")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a screen reader can reach it
        self.setMinimumSize(440, 190)

    def present(self, before: Sequence[float], after: Sequence[float]) -> None:
        self.counts = self._count(before), self._count(after)
        self._legend = [
            f"{name}, mean {self._write(fmean(values))}" if values else name
            for name, values in zip(_SERIES, (before, after), strict=True)
        ]
        bins = [
            f"{self._edge(index)} to {self._edge(index + 1)}: {old} before, {new} after."
            for index, (old, new) in enumerate(zip(*self.counts, strict=True))
            if old or new
        ]
        self.setAccessibleDescription(" ".join([f"{'. '.join(self._legend)}.", *bins]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, line = colours(self.palette()), self.fontMetrics().height()
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(shades.accent, 2) if self.hasFocus() else QPen(shades.border))
            painter.setBrush(shades.paper)
            painter.drawRoundedRect(frame, 8, 8)
            self._paint_heading(painter, QRectF(14, 10, frame.width() - 26, line), shades)
            self._paint_bars(painter, frame.adjusted(30, 2.6 * line + 10, -30, -line - 14), shades)

    def _paint_heading(self, painter: QPainter, row: QRectF, shades: Colours) -> None:
        painter.setPen(shades.text)
        painter.setFont(scaled(self.font(), 1, bold=True))
        painter.drawText(row, _Align.AlignLeft, self._title)
        painter.setFont(self.font())
        right = row.right()
        for text, brush in reversed(list(zip(self._legend, _brushes(shades), strict=True))):
            right -= self.fontMetrics().horizontalAdvance(text)
            painter.setPen(shades.text)
            painter.drawText(QRectF(right, row.top(), row.width(), row.height()), text)
            painter.setPen(shades.muted)
            painter.setBrush(brush)
            painter.drawRect(QRectF(right - 18, row.center().y() - 6, 12, 12))
            right -= 34

    def _paint_bars(self, painter: QPainter, plot: QRectF, shades: Colours) -> None:
        line, step = self.fontMetrics().height(), plot.width() / BINS
        tallest = max(1, *self.counts[0], *self.counts[1])
        painter.setFont(scaled(self.font(), 0.85))
        painter.setPen(shades.muted)
        for side, (counts, brush) in enumerate(zip(self.counts, _brushes(shades), strict=True)):
            painter.setBrush(brush)
            for index, number in enumerate(counts):
                if number:
                    height = max(plot.height() * number / tallest, 2)
                    left = plot.left() + step * (index + 0.08 + 0.42 * side)
                    bar = QRectF(left, plot.bottom() - height, step * 0.42, height)
                    painter.drawRect(bar)
                    above = QRectF(bar.center().x() - step, bar.top() - line, 2 * step, line)
                    painter.drawText(above, _Align.AlignCenter, str(number))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.bottomRight()))
        for index in range(BINS + 1):
            x = plot.left() + step * index
            painter.drawLine(QLineF(x, plot.bottom(), x, plot.bottom() + 3))
            below = QRectF(x - step, plot.bottom() + 5, 2 * step, line)
            painter.drawText(below, _Align.AlignCenter, self._edge(index))

    def _count(self, values: Sequence[float]) -> list[int]:
        counts = [0] * BINS
        for value in values:
            index = int((value - self._low) / (self._high - self._low) * BINS)
            counts[min(max(index, 0), BINS - 1)] += 1
        return counts

    def _edge(self, index: int) -> str:
        return self._write(self._low + (self._high - self._low) * index / BINS)


def _brushes(shades: Colours) -> tuple[QBrush, QBrush]:
    return QBrush(shades.muted, Qt.BrushStyle.BDiagPattern), QBrush(shades.accent)
