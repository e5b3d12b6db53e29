"""The History dialog: search, correct, delete, export and import choices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QItemSelectionModel, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.files import export_choices, import_choices
from ui import questions
from ui.choice_queue import ChoiceQueue
from ui.history.detail import Detail
from ui.history.table import ChoiceTable
from ui.notes import Problem, hint
from ui.widgets import button_for, plain_label
from ui.wording import count

_TYPING_MILLISECONDS = 200
_EXPORTS = {"JSON Lines (*.jsonl)": ".jsonl", "CSV for spreadsheets (*.csv)": ".csv"}
_IMPORTS = "Choices (*.jsonl *.json *.csv *.tsv *.xlsx *.txt);;All files (*)"


class HistoryDialog(QDialog):
    def __init__(
        self, queue: ChoiceQueue, pause: QAction, forget: QAction, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("History")
        self._queue = queue
        self._row = self._scrolled = 0
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.pause_box = QCheckBox("&Pause learning")
        self.pause_box.setChecked(pause.isChecked())
        self.choices = ChoiceTable(queue)
        self.table = _view_of(self.choices)
        self.detail = Detail()
        self.problem = Problem()
        self.total_label = plain_label()
        self.outcome = plain_label()
        self.delete_button = QPushButton("&Delete")
        self.delete_button.setEnabled(False)
        self.import_button = QPushButton("&Import…")
        self.export_button = QPushButton("&Export…")
        self.forget_button = button_for(forget, "&Forget Everything…")
        self._close_button = QPushButton("Close")
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        delete = QAction(self.table, autoRepeat=False)
        delete.setShortcuts([QKeySequence("Del"), QKeySequence("Backspace")])
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.table.addAction(delete)
        self._arrange()
        for signal, slot in (
            (self.search.textChanged, lambda: self._typing.start()),
            (self._typing.timeout, lambda: self.choices.search(self.search.text())),
            (self.pause_box.clicked, pause.trigger),
            (pause.toggled, self.pause_box.setChecked),
            (queue.recorded, self._reload),
            (self.choices.modelAboutToBeReset, self._note_place),
            (self.choices.modelReset, self._restore_place),
            (self.choices.loaded, self._count),
            (self.choices.failed, self._fail),
            (self.table.selectionModel().selectionChanged, self._show_selected),
            (self.table.activated, lambda: self.detail.chosen.setFocus()),
            (self.detail.corrected, self._correct),
            (delete.triggered, self._delete),
            (self.delete_button.clicked, self._delete),
            (self.import_button.clicked, self._import),
            (self.export_button.clicked, self._export),
            (self._close_button.clicked, self.reject),
        ):
            signal.connect(slot)

    def tell(self, message: str) -> None:
        self.problem.tell("")
        self.outcome.setText(message)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.tell("")
        self.choices.reload()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._reload()  # The command line may have imported or erased.

    def _arrange(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.search, 1)
        top.addWidget(self.pause_box)
        status = QHBoxLayout()
        status.addWidget(self.total_label, 1)
        status.addWidget(self.outcome, 2)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignRight)
        buttons = QHBoxLayout()
        for button in (self.delete_button, self.import_button, self.export_button):
            buttons.addWidget(button)
        buttons.addStretch(1)
        buttons.addWidget(self.forget_button)
        buttons.addWidget(self._close_button)
        layout = QVBoxLayout(self)
        layout.addLayout(top)
        layout.addWidget(self.problem)
        layout.addWidget(self.table, 1)
        layout.addLayout(status)
        layout.addWidget(self.detail)
        layout.addWidget(hint(f"Kept only on this computer, in {self._queue.store.path}"))
        layout.addLayout(buttons)
        for control in (self.pause_box, *self.findChildren(QPushButton)):
            control.setAccessibleName(control.text().replace("&", "").rstrip("…"))
        # Otherwise Enter in a field would also press whichever button comes first.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self.resize(QSize(920, 620).boundedTo(self.screen().availableSize()))

    def _reload(self) -> None:
        if self.isVisible():
            self.choices.reload()

    def _selected(self) -> list[Choice]:
        selection = self.table.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        rows = {row for each in ranges for row in range(each.top(), each.bottom() + 1)}
        return [self.choices.choices[row] for row in sorted(rows)]

    def _show_selected(self) -> None:
        selected = self._selected()
        self.detail.present(selected[0] if len(selected) == 1 else None)
        self.delete_button.setEnabled(bool(selected))

    def _note_place(self) -> None:
        self._row = self.table.currentIndex().row()
        self._scrolled = self.table.verticalScrollBar().value()

    def _restore_place(self) -> None:
        choices = self.choices.choices
        choice = self.detail.choice
        row = choices.index(choice) if choice and choice in choices else self._row
        # `selectRow` would act on whichever modifier keys are down.
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().setCurrentIndex(
            self.choices.index(min(row, len(choices) - 1), 0), flags.ClearAndSelect | flags.Rows
        )
        self.table.verticalScrollBar().setValue(self._scrolled)
        self._show_selected()

    def _count(self) -> None:
        total = count(self.choices.total, "choice")
        if self.choices.query.strip():
            self.total_label.setText(f"{total} found")
        else:
            self.total_label.setText(total if self.choices.total else "No choices are recorded")

    def _correct(self, old: Choice, new: Choice) -> None:
        def correct() -> str:
            is_there = self._queue.store.revise((old, new))
            return "Saved the correction." if is_there else "That choice has been deleted."

        self.table.setFocus()
        self._change(correct)

    def _delete(self) -> None:
        selected, store = self._selected(), self._queue.store
        question = f"Delete {count(len(selected), 'choice')}? This cannot be undone."
        if selected and questions.confirm(self, question, "&Delete"):
            self._change(lambda: f"Deleted {count(store.delete(*selected), 'choice')}.")

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import Choices", "", _IMPORTS)[0]:
            self.tell("Importing…")
            self._change(partial(import_choices, self._queue.store, Path(name)))

    def _export(self) -> None:
        filters = ";;".join(_EXPORTS)
        name, kind = QFileDialog.getSaveFileName(self, "Export Choices", "choices", filters)
        if not name:
            return
        path = Path(name)
        if not path.suffix:
            path = path.with_suffix(_EXPORTS.get(kind, ".jsonl"))
            if path.exists() and not questions.confirm(self, f"Replace {path}?", "&Replace"):
                return
        self.tell("Exporting…")
        self._queue.ask(partial(export_choices, self._queue.store, path), self.tell, self._fail)

    def _change(self, task: Callable[[], str]) -> None:
        self._queue.write(task, self.tell, self._fail)

    def _fail(self, problem: str) -> None:
        self.outcome.clear()
        self.problem.tell(problem)


def _view_of(choices: ChoiceTable) -> QTableView:
    table = QTableView(showGrid=False, wordWrap=False)
    table.setTabKeyNavigation(False)
    table.setAccessibleName("Choices")
    table.setModel(choices)
    table.setAlternatingRowColors(True)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.verticalHeader().hide()
    header = table.horizontalHeader()
    header.setHighlightSections(False)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    for column, widest in ((0, "2000-00-00 00:00"), (1, "clean-dictation"), (4, "Not opened")):
        header.setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
        header.resizeSection(column, table.fontMetrics().horizontalAdvance(f"{widest}MM"))
    return table
