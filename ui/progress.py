"""A line that says what the worker is doing, with a bar and Cancel."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from assistant.results import Progress
from ui.widgets import button_for, plain_label

_STEPS = 1000  # the bar counts in 32 bits, which the bytes of a download overflow


class ProgressRow(QWidget):
    def __init__(self, cancel: QAction) -> None:
        super().__init__()
        self.label = plain_label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedHeight(8)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setHorizontalSpacing(12)
        layout.setVerticalSpacing(4)
        layout.addWidget(self.label, 0, 0)
        layout.addWidget(self.bar, 1, 0)
        layout.addWidget(button_for(cancel), 0, 1, 2, 1)
        layout.setColumnStretch(0, 1)

    def present(self, progress: Progress | None) -> None:
        self.setVisible(progress is not None)
        if progress is None:
            return
        share = min(progress.done / progress.total, 1) if progress.total else 0
        activity = progress.activity[:1].upper() + progress.activity[1:]
        self.label.setText(f"{activity}… {share:.0%}" if share else f"{activity}…")
        # An empty bar would look stuck for as long as the first sentence takes.
        self.bar.setRange(0, _STEPS if share else 0)
        self.bar.setValue(round(share * _STEPS))
