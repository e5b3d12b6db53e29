"""Keeps the global shortcuts and the tray icon as the settings have them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction

from assistant.userdata.preferences.anywhere import AnywhereSettings, Shortcut
from ui.anywhere.desktops import finding
from ui.anywhere.desktops.desktop import Desktop
from ui.anywhere.services import WindowServices
from ui.anywhere.shortcut_actions import ShortcutActions
from ui.anywhere.steps import Refused
from ui.anywhere.tray import Tray

_NO_TRAY = "this desktop has no tray, so keep the window open or minimised; closing it quits"


class DesktopIntegration(QObject):
    """It outlives being turned off, since on X11 it may be what holds the clipboard."""

    # By way of the event loop, as the desktop calls from within its own handlers.
    _rewrite_pressed = Signal()
    _dictate_pressed = Signal()

    def __init__(
        self, services: WindowServices, show_window: Callable[[], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.unbound: list[str] = []  # why, for each shortcut that does not work
        self._desktop: Desktop | None = None
        self._no_desktop = ""
        try:
            self._desktop = finding.find_desktop()
        except Refused as refusal:
            self._no_desktop = str(refusal)
        self.shortcut_actions = shortcut_actions = ShortcutActions(services, self._desktop, self)
        self._rewrite_pressed.connect(shortcut_actions.rewrite, Qt.ConnectionType.QueuedConnection)
        self._dictate_pressed.connect(shortcut_actions.dictate, Qt.ConnectionType.QueuedConnection)

        self.open = QAction("&Open Inkshift", self)
        self.copy = QAction("&Copy Last Result", self, enabled=False)
        self.preferences = QAction("&Preferences…", self)
        self.quit = QAction("&Quit", self)
        self.copy.triggered.connect(shortcut_actions.copy_result)
        shortcut_actions.resulted.connect(lambda: self.copy.setEnabled(True))
        # A dialog or a question about unsaved text needs its window.
        for action in (self.open, self.preferences, self.quit):
            action.triggered.connect(show_window)
        self.preferences.triggered.connect(services.commands.preferences.trigger)
        self.quit.triggered.connect(services.commands.quit.trigger)
        self.tray = Tray((self.open, self.copy, self.preferences, self.quit), services.styles, self)

    @property
    def is_in_tray(self) -> bool:
        return self.tray.isVisible() and Tray.isSystemTrayAvailable()

    @property
    def problems(self) -> list[str]:
        no_tray = _NO_TRAY if self.tray.isVisible() and not self.is_in_tray else ""
        return [each for each in (self._no_desktop, *self.unbound, no_tray) if each]

    def follow(self, settings: AnywhereSettings) -> None:
        self.tray.setVisible(settings.enabled and settings.tray)
        self.unbound = []
        if not settings.enabled:
            self.shortcut_actions.cancel()
        if not self._desktop:
            return
        self._desktop.unbind()
        for shortcut, pressed in (
            (settings.rewrite_keys, self._rewrite_pressed),
            (settings.dictate_keys, self._dictate_pressed),
        ):
            try:
                if settings.enabled and shortcut:
                    self._desktop.bind(Shortcut.parse(shortcut), pressed.emit)
            except Refused as refusal:
                self.unbound.append(str(refusal))

    def close(self) -> None:
        self.tray.hide()
        self.tray.menu.deleteLater()
        self.shortcut_actions.close()
        if self._desktop:
            self._desktop.close()
