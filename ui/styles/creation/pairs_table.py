"""A table of pairs to type or paste into. It always ends in one empty row."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from assistant.training.creation.spec import MAX_EXAMPLES

Row = tuple[str, str]
_Trigger = QTableWidget.EditTrigger
_Hint = QAbstractItemDelegate.EndEditHint


class _Cells(QStyledItemDelegate):
    """Several cells pasted into an open one go to the table, where they would become one line."""

    block_pasted = Signal()

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.matches(QKeySequence.StandardKey.Paste)
            and sum(map(len, _cells(QApplication.clipboard().text()))) > 1
        ):
            self.block_pasted.emit()
            return True
        return super().eventFilter(editor, event)


class PairsTable(QTableWidget):
    edited = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(1, 2)
        self.setAccessibleName("Pairs")
        self.setAccessibleDescription("Type to fill a cell. Enter moves on, and Delete empties it.")
        self.setHorizontalHeaderLabels(["As anyone might write it", "In the new style"])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        # Tab must be able to leave the table.
        self.setTabKeyNavigation(False)
        self.setEditTriggers(
            _Trigger.AnyKeyPressed
            | _Trigger.DoubleClicked
            | _Trigger.SelectedClicked
            | _Trigger.EditKeyPressed
        )
        self.setCurrentCell(0, 0)
        cells = _Cells(self)
        cells.block_pasted.connect(self._paste)
        self.setItemDelegate(cells)
        self.itemChanged.connect(self._settle)

    def rows(self) -> list[Row]:
        """Empty ones too, so that a row's number is its place in the list."""
        return [(self._cell(row, 0), self._cell(row, 1)) for row in range(self.rowCount())]

    def append(self, rows: Sequence[Row]) -> None:
        self._fill(rows, self.rowCount() - 1, 0)

    def empty(self) -> None:
        self.setRowCount(0)
        self._settle()
        self.setCurrentCell(0, 0)

    def finish_editing(self) -> None:
        """Take in what has been typed into a cell that is still open."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, _Hint.NoHint)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        # Enter moves on as Tab does, so that pair after pair can be typed.
        is_enter = hint is _Hint.SubmitModelCache
        super().closeEditor(editor, _Hint.NoHint if is_enter else hint)
        if is_enter:
            self._move_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            with QSignalBlocker(self):
                for item in self.selectedItems():
                    item.setText("")
            self._settle()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # An open cell passes on the Enter that closes it.
            if self.state() is not QTableWidget.State.EditingState:
                self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _move_on(self) -> None:
        row, column = divmod(2 * self.currentRow() + self.currentColumn() + 1, 2)
        if row < self.rowCount():
            self.setCurrentCell(row, column)

    def _paste(self) -> None:
        self.finish_editing()
        rows = _cells(QApplication.clipboard().text())
        top, width = max(self.currentRow(), 0), max(map(len, rows), default=0)
        if width > 2:
            self.refused.emit(
                f"what you pasted has {width} columns; copy only the two that make the pairs"
            )
        elif len(rows) > MAX_EXAMPLES:
            self.refused.emit(
                f"what you pasted has {len(rows):,} rows; a style takes at most {MAX_EXAMPLES:,}"
            )
        elif width == 2:
            # The table has no Undo, so whole pairs take no other's place.
            self.model().insertRows(top, len(rows))
            self._fill(rows, top, 0)
        elif rows:
            self._fill(rows, top, max(self.currentColumn(), 0))

    def _fill(self, rows: Sequence[Sequence[str]], top: int, left: int) -> None:
        self.setRowCount(max(self.rowCount(), top + len(rows)))
        with QSignalBlocker(self):
            for row, cells in enumerate(rows, top):
                for column, text in enumerate(cells, left):
                    self.setItem(row, column, QTableWidgetItem(" ".join(text.split())))
        self._settle()
        # A second paste then adds to the first.
        self.setCurrentCell(min(top + len(rows), self.rowCount() - 1), left)

    def _settle(self) -> None:
        filled = self.rowCount()
        while filled and not (self._cell(filled - 1, 0) or self._cell(filled - 1, 1)):
            filled -= 1
        self.setRowCount(filled + 1)
        self.edited.emit()

    def _cell(self, row: int, column: int) -> str:
        item = self.item(row, column)
        return item.text().strip() if item else ""


def _cells(text: str) -> list[list[str]]:
    """A spreadsheet puts tabs between cells, and quotes only a cell that has several lines."""
    rows = [line.split("\t") for line in text.splitlines()]
    if any(cell.startswith('"') and cell.count('"') % 2 for row in rows for cell in row):
        with suppress(csv.Error):
            rows = list(csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True))
    rows = [row for row in rows if any(map(str.strip, row))]
    return [row if any(map(str.strip, row[2:])) else row[:2] for row in rows]
