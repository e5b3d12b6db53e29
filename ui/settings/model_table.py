"""The table of models: what each is for, its sizes and its state."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from assistant.models.disk import format_size
from assistant.models.installation import State
from assistant.models.listing import Listing
from assistant.models.manifest import MODELS

_PURPOSE, _DOWNLOAD, _ON_DISK, _STATE = range(1, 5)
_STATES = {
    State.READY: "Ready",
    State.MISSING: "Not installed",
    State.INCOMPLETE: "Incomplete",
    State.OUTDATED: "Out of date",
    State.DAMAGED: "Damaged",
}


class _PaddedCells(QStyledItemDelegate):
    """A style sheet could pad the cells too, but would stop them following the theme."""

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(20, 14)


class ModelTable(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Models")
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setHeaderLabels(["Model", "What it is for", "Download", "On disk", "State"])
        self.setItemDelegate(_PaddedCells(self))
        self._rows = {}
        for name, model in MODELS.items():
            texts = [name.capitalize(), model.purpose.capitalize(), format_size(model.size)]
            self._rows[name] = QTreeWidgetItem(self, [*texts, "", "Checking…"])
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_PURPOSE, QHeaderView.ResizeMode.Stretch)
        self.setCurrentIndex(self.model().index(0, 0))

    def current_name(self) -> str:
        return list(self._rows)[max(self.currentIndex().row(), 0)]

    def present(self, listing: Listing) -> None:
        row = self._rows[listing.name]
        # A model that is here shows what getting it again would cost.
        size = MODELS[listing.name].size if listing.state is State.READY else listing.download_bytes
        row.setText(_DOWNLOAD, format_size(size) if size else "None")
        row.setText(_ON_DISK, format_size(listing.disk_bytes) if listing.disk_bytes else "None")
        self.set_state(listing.name, _STATES[listing.state])

    def set_state(self, name: str, state: str) -> None:
        self._rows[name].setText(_STATE, state)
