"""The loss at each step of training, drawn as it comes."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from assistant.training.reports import TrainingStep
from ui.colours import Colours, colours
from ui.widgets import scaled

_Align = Qt.AlignmentFlag
_LINES_HIGH = 14
_LOWEST_TOP = 0.01  # of the axis, which needs a height even when every loss is 0


class LossCurve(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.steps: list[TrainingStep] = []
        self.setAccessibleName("Loss while training")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(_LINES_HIGH * self.fontMetrics().height())

    def present(self, steps: Sequence[TrainingStep]) -> None:
        # In half precision a step can overflow, and then has no loss to draw.
        self.steps = [step for step in steps if math.isfinite(step.loss)]
        ends = self.steps[:1] + self.steps[1:][-1:]
        self.setAccessibleDescription(", then ".join(map(_in_words, ends)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, line = colours(self.palette()), self.fontMetrics().height()
        frame = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        heading = QRectF(14, 10, frame.width() - 26, line)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(shades.accent, 2) if self.hasFocus() else QPen(shades.border))
            painter.setBrush(shades.paper)
            painter.drawRoundedRect(frame, 8, 8)
            painter.setPen(shades.text)
            painter.setFont(scaled(self.font(), 1, bold=True))
            painter.drawText(heading, _Align.AlignLeft, self.accessibleName())
            if self.steps:
                painter.setFont(self.font())
                painter.drawText(heading, _Align.AlignRight, _in_words(self.steps[-1]))
                plot = frame.adjusted(3.2 * line, 2 * line + 8, -16, -line - 12)
                self._paint_plot(painter, plot, shades)

    def _paint_plot(self, painter: QPainter, plot: QRectF, shades: Colours) -> None:
        line = self.fontMetrics().height()
        top = max(_LOWEST_TOP, *(step.loss for step in self.steps))
        last = max(self.steps[-1].total, self.steps[-1].done, 2)
        painter.setFont(scaled(self.font(), 0.85))
        for loss, y in ((top, plot.top()), (0, plot.bottom())):
            painter.setPen(shades.border)
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            painter.setPen(shades.muted)
            beside = QRectF(0, y - line / 2, plot.left() - 6, line)
            painter.drawText(beside, _Align.AlignRight | _Align.AlignVCenter, f"{loss:.2f}")
        below = QRectF(plot.left(), plot.bottom() + 4, plot.width(), line)
        painter.drawText(below, _Align.AlignLeft, "Step 1")
        painter.drawText(below, _Align.AlignRight, f"{last:,}")
        points = [
            QPointF(
                plot.left() + plot.width() * (step.done - 1) / (last - 1),
                plot.bottom() - plot.height() * step.loss / top,
            )
            for step in self.steps
        ]
        painter.setPen(QPen(shades.accent, 2))
        painter.setBrush(shades.accent)
        painter.drawPolyline(points)
        painter.drawEllipse(points[-1], 2.5, 2.5)


def _in_words(step: TrainingStep) -> str:
    return f"{step.loss:.2f} at step {step.done:,} of {step.total:,}"
