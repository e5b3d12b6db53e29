"""How formal the whole text is, as a marker on a scale and in words."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from ui.colours import colours
from ui.scoring.live import LiveScores
from ui.wording import count, formality_in_words, sentence

_RADIUS = 5


class _Scale(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.value = 0.0
        self.setFixedSize(96, 2 * _RADIUS + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, centre = colours(self.palette()), QPointF(self.width() / 2, self.height() / 2)
        half = QPointF(self.width() / 2 - _RADIUS - 1, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(shades.muted, 1))
            painter.drawLine(centre - half, centre + half)
            for tick in (centre - half, centre, centre + half):
                painter.drawLine(tick - QPointF(0, 3), tick + QPointF(0, 3))
            painter.setPen(QPen(shades.text, 1))
            painter.setBrush(shades.accent)
            painter.drawEllipse(centre + half * self.value, _RADIUS, _RADIUS)


class Gauge(QWidget):
    def __init__(self, live: LiveScores, underlining: QAction) -> None:
        super().__init__()
        self._live = live
        self._underlining = underlining
        self.setAccessibleName("Formality gauge")
        self.setToolTip("The formality of the whole text, from −1 (informal) to +1 (formal)")
        self._scale = _Scale()
        self.label = QLabel(textFormat=Qt.TextFormat.PlainText)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._scale)
        layout.addWidget(self.label)
        live.changed.connect(self._present)
        underlining.toggled.connect(self._present)
        self._present()

    def _present(self) -> None:
        scores, problem = self._live.scores, self._live.problem
        text = "Formality is not available" if problem else ""
        if scores and scores.formality is not None:
            value = self._scale.value = scores.formality
            text = formality_in_words(value)
        if scores and scores.findings.starts and self._underlining.isChecked():
            text = "  ·  ".join(
                filter(None, (text, count(len(scores.findings.starts), "underline")))
            )
        self._scale.setVisible(scores is not None and scores.formality is not None)
        self._scale.update()
        self.label.setText(text)
        self.label.setStatusTip(sentence(problem) if problem else "")
        self.setAccessibleDescription(f"{text} {problem}".strip())
