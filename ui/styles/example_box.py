"""One held-back example, before and after training."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from assistant.training.reports import HeldBackExample
from ui.styles.dialog_parts import spaced_grid, text_label
from ui.widgets import paint_frame


class ExampleBox(QWidget):
    def __init__(self, trial: HeldBackExample) -> None:
        super().__init__()
        is_trained = trial.after is not None
        rows = (
            ("Text", trial.source),
            ("Before" if is_trained else "Preview", trial.before),
            ("After", trial.after),
            ("Yours", trial.target),
        )
        grid = spaced_grid(12, 3, self)
        grid.setContentsMargins(12, 10, 12, 10)
        grid.setColumnStretch(1, 1)
        for row, (title, text) in enumerate(rows):
            if text is not None:
                label = QLabel(title)
                label.setForegroundRole(label.palette().ColorRole.PlaceholderText)
                grid.addWidget(label, row, 0, Qt.AlignmentFlag.AlignTop)
                grid.addWidget(text_label(text, bold=title in ("After", "Preview")), row, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_frame(painter, self, responds=False)
