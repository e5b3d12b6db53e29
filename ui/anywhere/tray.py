"""The icon in the desktop's tray, and its menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from ui.names import title_of
from ui.styles.selection import StyleSelection


class Tray(QSystemTrayIcon):
    """A click does the first of `actions`."""

    def __init__(
        self, actions: Sequence[QAction], selection: StyleSelection, parent: QObject
    ) -> None:
        super().__init__(QApplication.windowIcon(), parent)
        self.setToolTip("Inkshift")
        self._open = actions[0]
        self._selection = selection
        self.menu = QMenu()
        self.menu.addAction(actions[0])
        self.styles = self.menu.addMenu("&Style")
        self.menu.addSeparator()
        self.menu.addActions(actions[1:])
        self.setContextMenu(self.menu)
        self.activated.connect(self._hear_click)
        selection.changed.connect(self._list_styles)
        self._list_styles()

    def _hear_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS the same click opens the menu.
        if reason == self.ActivationReason.Trigger and QApplication.platformName() != "cocoa":
            self._open.trigger()

    def _list_styles(self) -> None:
        for old in self.styles.actions():
            self.styles.removeAction(old)
            old.deleteLater()
        for name in self._selection.styles:
            action = self.styles.addAction(title_of(name).replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(name in self._selection.blend.names)
            action.triggered.connect(partial(self._pick, name))

    def _pick(self, name: str) -> None:
        self._selection.pick(name)
        self._list_styles()  # A click on the style in use has taken its tick away.
