"""A list of words, or of pairs of words, that the user adds to, edits and removes from."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from assistant.text.glossary import tidy
from ui.notes import hint
from ui.widgets import scaled

Row = tuple[str, ...]


class Entries(QWidget):
    """`propose` is given the rows as they would be, and says whether it took them."""

    def __init__(
        self,
        title: str,
        explanation: str,
        noun: str,
        columns: Sequence[str],
        propose: Callable[[list[Row]], bool],
    ) -> None:
        super().__init__()
        self._propose = propose
        self.fields = [QLineEdit(placeholderText=name) for name in columns]
        for field in self.fields:
            field.setAccessibleName(field.placeholderText())
        self.add_button = QPushButton("Add")
        self.add_button.setAccessibleName(f"Add {noun}")
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setAccessibleName(title.replace("&", ""))
        self.table.setAccessibleDescription("F2 edits an entry, and Delete removes it.")
        self.table.setHeaderLabels(list(columns))
        self.table.setSelectionBehavior(QTreeWidget.SelectionBehavior.SelectItems)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.header().setSectionsMovable(False)
        self.remove_button = QPushButton("Remove")
        self.remove_button.setAccessibleName(f"Remove {noun}")

        heading = QLabel(title)
        heading.setFont(scaled(heading.font(), 1, bold=True))
        heading.setBuddy(self.fields[0])
        form = QHBoxLayout()
        for widget in (*self.fields, self.add_button):
            form.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(heading)
        layout.addWidget(hint(explanation))
        layout.addLayout(form)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.remove_button, alignment=Qt.AlignmentFlag.AlignLeft)

        for field in self.fields:
            field.returnPressed.connect(self._add)
        self.add_button.clicked.connect(self._add)
        self.remove_button.clicked.connect(self._remove)
        self.table.itemChanged.connect(self._edit)
        self.table.itemSelectionChanged.connect(self._offer_removal)
        self.table.currentItemChanged.connect(self._offer_removal)
        delete = QShortcut(self.table)
        delete.setKeys([QKeySequence("Del"), QKeySequence("Backspace")])
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._remove)

    def rows(self) -> list[Row]:
        columns = range(len(self.fields))
        return [tuple(tidy(item.text(column)) for column in columns) for item in self._items()]

    def present(self, rows: Sequence[Row]) -> None:
        """Items are reused, because this is called while one of them reports its edit."""
        with QSignalBlocker(self.table):
            while self.table.topLevelItemCount() > len(rows):
                self.table.takeTopLevelItem(len(rows))
            while self.table.topLevelItemCount() < len(rows):
                item = QTreeWidgetItem(self.table)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            for item, row in zip(self._items(), rows, strict=True):
                for column, text in enumerate(row):
                    item.setText(column, text)
        self._offer_removal()

    def _items(self) -> list[QTreeWidgetItem]:
        items = map(self.table.topLevelItem, range(self.table.topLevelItemCount()))
        return [item for item in items if item is not None]

    def _add(self) -> None:
        row = tuple(tidy(field.text()) for field in self.fields)
        if "" in row:
            self.fields[row.index("")].setFocus()
        elif self._propose([*self.rows(), row]):
            for field in self.fields:
                field.clear()
            self.fields[0].setFocus()
            self.table.scrollToBottom()

    def _edit(self) -> None:
        self._propose(self.rows())

    def _remove(self) -> None:
        rows, index = self.rows(), self.table.currentIndex().row()
        if index >= 0:
            (self.table if len(rows) > 1 else self.fields[0]).setFocus()
            self._propose(rows[:index] + rows[index + 1 :])

    def _offer_removal(self) -> None:
        self.remove_button.setEnabled(self.table.currentIndex().isValid())
