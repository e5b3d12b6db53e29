"""One choice in full: what was shown, and a box in which to correct what was chosen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QPlainTextEdit, QPushButton, QWidget

from assistant.userdata.choices.choice import Choice


class Detail(QWidget):
    corrected = Signal(object, object)  # the choice, and as it is to be

    def __init__(self) -> None:
        super().__init__()
        self.choice: Choice | None = None
        self.shown = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.chosen = QPlainTextEdit(tabChangesFocus=True)
        self.save_button = QPushButton("Sa&ve Correction")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        boxes = (("What you &wrote and were shown", self.shown), ("What you &chose", self.chosen))
        for column, (title, box) in enumerate(boxes):
            label = QLabel(title)
            label.setBuddy(box)
            box.setAccessibleName(title.replace("&", ""))
            grid.addWidget(label, 0, column)
        grid.addWidget(self.shown, 1, 0, 2, 1)
        grid.addWidget(self.chosen, 1, 1)
        grid.addWidget(self.save_button, 2, 1)
        self.setFixedHeight(10 * self.fontMetrics().lineSpacing())
        self.chosen.textChanged.connect(self._enable)
        self.save_button.clicked.connect(self._save)
        self.setEnabled(False)

    def present(self, choice: Choice | None) -> None:
        """A correction that is being typed stays, as long as the choice is the same."""
        if choice != self.choice:
            self.choice = choice
            shown = enumerate(choice.shown if choice else (), start=1)
            lines = [f"{rank}. {candidate.text}" for rank, candidate in shown]
            self.shown.setPlainText("\n".join([choice.source, *lines]) if choice else "")
            self.chosen.setPlainText(choice.chosen if choice else "")
            self.setEnabled(choice is not None)

    @property
    def _wording(self) -> str:
        # `toPlainText` would turn non-breaking spaces into ordinary ones.
        return self.chosen.document().toRawText().replace("\u2029", "\n").strip()

    def _enable(self) -> None:
        stored = self.choice.chosen.strip() if self.choice else ""
        self.save_button.setEnabled(self._wording not in ("", stored))

    def _save(self) -> None:
        if self.choice:
            self.corrected.emit(self.choice, self.choice.reworded(self._wording))
