"""The choices that match a search, fetched a page at a time as the user scrolls."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from assistant.training.reports import date_of
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import Page
from ui.choice_queue import ChoiceQueue
from ui.widgets import plain_tip

PAGE = 200  # rows
HEADINGS = ("When", "Style", "You wrote", "You chose", "How")
_MOST_SHOWN = 400  # characters of a cell
_ROOT = QModelIndex()
_Index = QModelIndex | QPersistentModelIndex


class ChoiceTable(QAbstractTableModel):
    loaded = Signal()
    failed = Signal(str)

    def __init__(self, queue: ChoiceQueue) -> None:
        super().__init__(queue)
        self.choices: list[Choice] = []
        self.total = 0
        self.query = ""
        self.is_loading = False
        self._queue = queue
        self._request = 0

    def search(self, query: str) -> None:
        self.query = query
        self._fetch(0, PAGE)

    def reload(self) -> None:
        """As far down as the user has scrolled."""
        self._fetch(0, max(len(self.choices), PAGE))

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.choices)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(HEADINGS)

    def canFetchMore(self, parent: _Index) -> bool:
        return not parent.isValid() and not self.is_loading and len(self.choices) < self.total

    def fetchMore(self, parent: _Index) -> None:
        self._fetch(len(self.choices), PAGE)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_heading = orientation == Qt.Orientation.Horizontal
        return HEADINGS[section] if is_heading and role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        choice = self.choices[index.row()]
        cells = (date_of(choice.time), choice.style, choice.source, choice.chosen, _how(choice))
        text = " ".join(cells[index.column()][:_MOST_SHOWN].split())
        return text if role == Qt.ItemDataRole.DisplayRole else plain_tip(text)

    def _fetch(self, skip: int, most: int) -> None:
        self._request += 1
        self.is_loading = True
        task = partial(self._queue.store.search, self.query, skip, most)
        self._queue.ask(task, partial(self._receive, self._request, skip), self._fail)

    def _receive(self, request: int, skip: int, page: Page) -> None:
        if request != self._request:
            return
        self.is_loading, self.total = False, page.total
        if skip and page.choices:
            self.beginInsertRows(_ROOT, skip, skip + len(page.choices) - 1)
            self.choices += page.choices
            self.endInsertRows()
        elif not skip and page.choices != self.choices:
            self.beginResetModel()
            self.choices = page.choices
            self.endResetModel()
        self.loaded.emit()

    def _fail(self, problem: str) -> None:
        self.is_loading, self.total = False, len(self.choices)
        self.failed.emit(problem)


def _how(choice: Choice) -> str:
    if choice.rejected:
        return "Kept mine"
    if not choice.shown:
        return "Imported"
    return "Edited" if choice.edited else "Not opened" if choice.in_bulk else "Picked"
