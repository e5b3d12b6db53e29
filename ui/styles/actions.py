"""The Styles menu."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from assistant.styles.pool import folders, is_shipped
from ui.names import as_text, title_of
from ui.styles.selection import StyleSelection


class Actions(QObject):
    export_asked = Signal(str)
    removal_asked = Signal(str)

    def __init__(self, window: QMainWindow, selection: StyleSelection) -> None:
        super().__init__(window)
        self._selection = selection
        self.gallery = self._action("&Compare Styles…", "Ctrl+T")
        self.blend = self._action("&Blend and Strength…", "Ctrl+Shift+B")
        self.map = self._action("&Map of Styles…", "Ctrl+Shift+P")
        self.new = self._action("&New Style…", "Ctrl+Shift+N")
        self.import_style = self._action("&Import Style…", "")
        self.exports = QMenu("&Export", window)
        self.removals = QMenu("&Remove", window)

        self.menu = QMenu("S&tyles", window)
        self.menu.addActions([self.gallery, self.blend, self.map])
        self.menu.addSeparator()
        self.menu.addActions([self.new, self.import_style])
        self.menu.addActions([self.exports.menuAction(), self.removals.menuAction()])
        window.menuBar().insertMenu(window.menuBar().actions()[-1], self.menu)
        self.menu.aboutToShow.connect(self._list_styles)

    def _action(self, text: str, keys: str) -> QAction:
        action = QAction(text, self, autoRepeat=False)
        action.setShortcut(QKeySequence(keys))
        return action

    def _list_styles(self) -> None:
        self._selection.refresh()
        _fill(self.exports, self._selection.styles, self.export_asked)
        # A damaged style is on offer nowhere else, and can still be removed.
        own = [name for name, folder in folders().items() if not is_shipped(folder)]
        _fill(self.removals, own, self.removal_asked)


def _fill(menu: QMenu, names: Iterable[str], asked: SignalInstance) -> None:
    menu.clear()
    for name in names:
        menu.addAction(f"{as_text(title_of(name))}…", partial(asked.emit, name))
    menu.setEnabled(not menu.isEmpty())
