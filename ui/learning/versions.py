"""The versions that a style has learned, any of which can be put to use."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from assistant.errors import InkshiftError
from assistant.styles.pool import Style, find_style
from assistant.styles.versions import History, Version, activate, history, roll_back
from assistant.training.reports import date_of
from ui.names import base_title, title_of
from ui.notes import Problem
from ui.styles.dialog_parts import SteppedDialog, button_row, prepare, push_button, text_label

_COLUMNS = ("Version", "Trained", "Choices", "Loss before", "Loss after", "Status")
_NONE_YET = "It has not learned from your choices yet. Styles > Train on My Choices teaches it."
_LOSSES = (
    "Each version's losses are on the choices held back from it. Lower is closer to yours. "
    "Changing version deletes none."
)
_IN_TRAINING = "It is being trained. You can change version when that has ended."


class VersionsDialog(SteppedDialog):
    switched = Signal()

    def __init__(self, is_in_training: Callable[[str, str], bool], parent: QWidget) -> None:
        super().__init__(parent)
        self._is_in_training = is_in_training
        self._style = self._base = ""
        self._known: History | None = None
        self._is_locked = False
        self.title = text_label("", 1.2, bold=True)
        self.note = text_label("")
        self.problem = Problem()
        self.table = table = QTreeWidget()
        table.setRootIsDecorated(False)
        table.setAllColumnsShowFocus(True)
        table.setAccessibleName("Versions")
        table.setHeaderLabels(_COLUMNS)
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.header().setMinimumSectionSize(
            table.fontMetrics().horizontalAdvance("As it came") + 24
        )
        self.use_button = push_button("&Use This Version")
        self.back_button = push_button("&Roll Back")
        close = push_button("Close")

        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        for widget in (self.title, self.note, self.problem, table):
            layout.addWidget(widget)
        layout.addLayout(button_row(self.back_button, self.use_button, close))
        self.have_no_default()
        prepare(self, "Learned Versions", 620, 380)

        table.currentItemChanged.connect(self._enable)
        table.itemActivated.connect(self.use_button.click)
        self.use_button.clicked.connect(self._use)
        self.back_button.clicked.connect(self._roll_back)
        close.clicked.connect(self.reject)

    def turn_to(self, style: str, base: str) -> None:
        self._style, self._base, self._known = style, base, None
        self.title.setText(f"“{title_of(style)}”, for the {base_title(base)} model")
        self.problem.tell("")
        self.refresh()
        self.table.setFocus()

    def refresh(self) -> None:
        try:
            known = history(find_style(self._style), self._base)
        except InkshiftError as error:
            self.problem.tell(str(error))
            self._known = None
            self.table.clear()
            self.note.clear()
        else:
            self._is_locked = self._is_in_training(self._style, self._base)
            usual = _LOSSES if known.versions else _NONE_YET
            self.note.setText(_IN_TRAINING if self._is_locked else usual)
            if known != self._known:
                self._known = known
                self._list(known)
        self._enable()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.refresh()  # The command line may have trained, or rolled back.
        return super().event(event)

    def _list(self, known: History) -> None:
        self.problem.tell("")
        self.table.clear()
        for version in _rows(known):
            is_in_use = version == known.active
            item = QTreeWidgetItem(self.table, [*_cells(version), "In use" if is_in_use else ""])
            if is_in_use:
                self.table.setCurrentItem(item)

    def _picked(self, known: History) -> Version | None:
        row = self.table.currentIndex().row()
        return _rows(known)[row] if row >= 0 else known.active

    def _enable(self) -> None:
        known = None if self._is_locked else self._known
        self.back_button.setEnabled(bool(known and known.active))
        self.use_button.setEnabled(bool(known and self._picked(known) != known.active))

    def _use(self) -> None:
        if self._known:
            version = self._picked(self._known)
            number = version.number if version else None
            self._switch(lambda style, base: activate(style, base, number))

    def _roll_back(self) -> None:
        self._switch(roll_back)

    def _switch(self, change: Callable[[Style, str], object]) -> None:
        self.table.setFocus()  # The button may be about to be disabled.
        try:
            change(find_style(self._style), self._base)
        except InkshiftError as error:
            self.refresh()
            self.problem.tell(str(error))
        else:
            self.refresh()
            self.switched.emit()


def _rows(known: History) -> list[Version | None]:
    return [*reversed(known.versions), None]


def _cells(version: Version | None) -> list[str]:
    if version is None:
        return ["As it came", "", "", "", ""]
    losses = f"{version.loss_before:.2f}", f"{version.loss_after:.2f}"
    return [str(version.number), date_of(version.time), f"{version.choices:,}", *losses]
