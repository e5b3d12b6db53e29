"""The window's handle on working in other programs. Nothing of it is loaded while it is off."""

import os
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from ui.anywhere.services import Host
from ui.wording import sentence

if TYPE_CHECKING:
    from ui.anywhere.integration import Presence

_IN_TRAY = "Inkshift goes on running in the tray. Its menu there quits"


class AnywhereControls(QObject):
    changed = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__(host.window)
        self.presence: Presence | None = None
        self._host = host
        host.preferences.anywhere_changed.connect(self._follow)

    @property
    def problem(self) -> str:
        is_on = self._host.preferences.anywhere().enabled
        return "\n".join(map(sentence, self.presence.problems)) if self.presence and is_on else ""

    def begin(self) -> None:
        self._follow()
        if self.presence and self.presence.unbound:
            self.presence.shortcut_actions.note.tell(" ".join(map(sentence, self.presence.unbound)))

    def begin_with_popup(self) -> None:
        """The window has not been shown, and must not take the keyboard from the selection."""
        if not self.retire():
            window, quietly = self._host.window, Qt.WidgetAttribute.WA_ShowWithoutActivating
            window.setAttribute(quietly)
            window.showMinimized()
            window.setAttribute(quietly, False)
        self.pop_up()

    def pop_up(self, activation_token: str = "") -> None:
        """For `inkshift popup`. With the token, Wayland lets the popup take the keyboard."""
        if self._host.preferences.anywhere().enabled:
            if not self.presence:
                self._follow()
            if activation_token:
                os.environ["XDG_ACTIVATION_TOKEN"] = activation_token  # where Qt looks for it
            assert self.presence
            self.presence.shortcut_actions.rewrite()

    def retire(self) -> bool:
        """Hides the window, if there is a tray icon to bring it back by."""
        application = QApplication.instance()
        is_logging_out = isinstance(application, QApplication) and application.isSavingSession()
        if is_logging_out or not (self.presence and self.presence.is_in_tray):
            return False
        self._host.dictation.session.stop()  # No microphone stays on out of sight.
        QApplication.setQuitOnLastWindowClosed(False)
        was_shown = self._host.window.isVisible()
        self._host.window.hide()
        if was_shown and self._host.preferences.first_time("tray"):
            self.presence.shortcut_actions.note.tell(_IN_TRAY)
        return True

    def show_window(self) -> None:
        window = self._host.window
        QApplication.setQuitOnLastWindowClosed(True)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def close(self) -> None:
        presence, self.presence = self.presence, None
        if presence:
            presence.close()
            QApplication.setQuitOnLastWindowClosed(True)

    def _follow(self) -> None:
        settings = self._host.preferences.anywhere()
        if settings.enabled and not self.presence:
            from ui.anywhere.integration import Presence

            self.presence = Presence(self._host, self.show_window, self)
        if self.presence:
            was_in_tray = self.presence.is_in_tray
            self.presence.follow(settings)
            if was_in_tray and not self.presence.is_in_tray and self._host.window.isHidden():
                self.show_window()
        self.changed.emit()
