"""The Anywhere page: the switch, the two shortcuts and the tray icon."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QKeySequenceEdit,
    QWidget,
)

from assistant.errors import InputError
from ui.anywhere.controls import AnywhereControls
from ui.notes import Problem
from ui.preferences import Preferences
from ui.settings.form import lay_out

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

        rows = (
            ("", self.enabled, _SWITCH_HINT),
            ("&Rewrite", self.rewrite, _REWRITE_HINT),
            ("&Dictate", self.dictate, "Press it to start, and again to send your words."),
            ("", self.tray, "Closing the window then leaves the shortcuts working."),
        )
        lay_out(self, rows, self.problem).setColumnMinimumWidth(1, 240)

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
