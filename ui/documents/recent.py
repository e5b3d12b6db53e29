"""The menu of recent files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from ui.documents.files import Files
from ui.state import WindowState

_MOST = 10


class RecentFiles(QObject):
    def __init__(self, menu: QMenu, files: Files, state: WindowState) -> None:
        super().__init__(menu)
        self._menu = menu
        self._files = files
        self._state = state
        # Kept and relabelled, since opening a file changes the menu while its action is running.
        self._entries = [menu.addAction("") for _ in range(_MOST)]
        for index, entry in enumerate(self._entries):
            entry.triggered.connect(partial(self._open, index))
        menu.addSeparator()
        menu.addAction("&Clear List").triggered.connect(self._clear)
        files.loaded.connect(self._note)
        files.saved.connect(self._note)
        self._label()

    def _open(self, index: int, checked: bool = False) -> None:
        path = Path(self._state.recent[index])
        self._files.open(path)
        if not path.exists():
            self._keep([name for name in self._state.recent if name != str(path)])

    def _note(self) -> None:
        if path := self._files.file.path:
            self._keep(list(dict.fromkeys([str(path), *self._state.recent]))[:_MOST])

    def _clear(self) -> None:
        self._keep([])

    def _keep(self, names: list[str]) -> None:
        if names != self._state.recent:
            self._state.recent = names
            self._state.save()
            self._label()

    def _label(self) -> None:
        paths = [Path(name) for name in self._state.recent]
        for entry in self._entries:
            entry.setVisible(False)
        for entry, path in zip(self._entries, paths, strict=False):
            entry.setText(f"{path.name} – {path.parent.name or path.parent}".replace("&", "&&"))
            entry.setStatusTip(str(path))
            entry.setVisible(True)
        self._menu.setEnabled(bool(paths))
