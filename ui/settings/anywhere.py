"""The Anywhere page: the switch, the two shortcuts and the tray icon."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QGridLayout,
    QKeySequenceEdit,
    QLabel,
    QWidget,
)

from assistant.errors import InputError
from ui.anywhere.controls import AnywhereControls
from ui.notes import Problem, hint
from ui.preferences import Preferences

_SWITCH_HINT = (
    "Inkshift hears these two shortcuts and no other keys. It copies and pastes for you, and then "
    "puts back what was on the clipboard."
)
_REWRITE_HINT = "Shows rewrites of the selection in a popup. Your picks are saved as choices."


class AnywherePage(QWidget):
    def __init__(self, preferences: Preferences, anywhere: AnywhereControls) -> None:
        super().__init__()
        self._preferences = preferences
        self._anywhere = anywhere
        self.enabled = QCheckBox("&Work in other programs")
        self.rewrite = QKeySequenceEdit(maximumSequenceLength=1, clearButtonEnabled=True)
        self.dictate = QKeySequenceEdit(maximumSequenceLength=1, clearButtonEnabled=True)
        self.tray = QCheckBox("Stay in the &tray")
        self.problem = Problem()

        grid = QGridLayout(self)
        grid.setContentsMargins(24, 20, 24, 20)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(4)
        grid.setColumnMinimumWidth(1, 240)
        grid.setColumnStretch(2, 1)
        rows: tuple[tuple[str, QWidget, str], ...] = (
            ("", self.enabled, _SWITCH_HINT),
            ("&Rewrite", self.rewrite, _REWRITE_HINT),
            ("&Dictate", self.dictate, "Press it to start, and again to send your words."),
            ("", self.tray, "Closing the window then leaves the shortcuts working."),
        )
        for index, (title, control, text) in enumerate(rows):
            label = QLabel(title)
            label.setBuddy(control)
            control.setAccessibleName((title or control.property("text")).replace("&", ""))
            control.setAccessibleDescription(text)
            grid.addWidget(label, 3 * index, 0)
            grid.addWidget(control, 3 * index, 1)
            grid.addWidget(hint(text), 3 * index + 1, 1, 1, 2)
            grid.setRowMinimumHeight(3 * index + 2, 16)
        grid.addWidget(self.problem, 3 * len(rows), 0, 1, 3)
        grid.setRowStretch(3 * len(rows) + 1, 1)

        for box in (self.enabled, self.tray):
            box.clicked.connect(self._keep)
        for field in (self.rewrite, self.dictate):
            field.editingFinished.connect(self._keep)
            # The first key press empties the field as well, so only the button's doing counts.
            for button in field.findChildren(QAbstractButton):
                button.clicked.connect(self._keep, Qt.ConnectionType.QueuedConnection)
        anywhere.changed.connect(self._present)

    def showEvent(self, event: QShowEvent) -> None:
        self._present()
        super().showEvent(event)

    def _present(self) -> None:
        settings = self._preferences.anywhere()
        self.enabled.setChecked(settings.enabled)
        self.tray.setChecked(settings.tray)
        self.tray.setEnabled(settings.enabled)
        for field, shortcut in (
            (self.rewrite, settings.rewrite_keys),
            (self.dictate, settings.dictate_keys),
        ):
            with QSignalBlocker(field):
                field.setKeySequence(QKeySequence(shortcut))
            field.setEnabled(settings.enabled)
        self.problem.tell(self._anywhere.problem)

    def _keep(self) -> None:
        try:
            self._preferences.change_anywhere(
                enabled=self.enabled.isChecked(),
                tray=self.tray.isChecked(),
                rewrite_keys=self.rewrite.keySequence().toString(),
                dictate_keys=self.dictate.keySequence().toString(),
            )
        except InputError as error:
            self._present()
            self.problem.tell(str(error))
