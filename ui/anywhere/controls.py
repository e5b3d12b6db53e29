"""Turns rewriting in other programs on and off. None of its code is loaded while it is off."""

import os
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from ui.anywhere.services import WindowServices
from ui.wording import sentence

if TYPE_CHECKING:
    from ui.anywhere.integration import DesktopIntegration

_IN_TRAY = "Inkshift goes on running in the tray. Its menu there quits"


class AnywhereControls(QObject):
    changed = Signal()

    def __init__(self, services: WindowServices) -> None:
        super().__init__(services.window)
        self.integration: DesktopIntegration | None = None
        self._services = services
        services.preferences.anywhere_changed.connect(self._follow)

    @property
    def problem(self) -> str:
        is_on = self._services.preferences.anywhere().enabled
        return (
            "\n".join(map(sentence, self.integration.problems))
            if self.integration and is_on
            else ""
        )

    @property
    def is_popup_open(self) -> bool:
        return self.integration is not None and self.integration.shortcut_actions.popup.is_open

    def begin(self) -> None:
        self._follow()
        if self.integration and self.integration.unbound:
            self.integration.shortcut_actions.note.tell(
                " ".join(map(sentence, self.integration.unbound))
            )

    def begin_with_popup(self) -> None:
        """The window has not been shown, and must not take the keyboard from the selection."""
        if not self.hide_in_tray():
            window, quietly = self._services.window, Qt.WidgetAttribute.WA_ShowWithoutActivating
            window.setAttribute(quietly)
            window.showMinimized()
            window.setAttribute(quietly, False)
        self.pop_up()

    def pop_up(self, activation_token: str = "") -> None:
        """For `inkshift popup`. With the token, Wayland lets the popup take the keyboard."""
        if self._services.preferences.anywhere().enabled:
            if not self.integration:
                self._follow()
            if activation_token:
                os.environ["XDG_ACTIVATION_TOKEN"] = activation_token  # where Qt looks for it
            assert self.integration
            self.integration.shortcut_actions.rewrite()

    def hide_in_tray(self) -> bool:
        """Hides the window, if there is a tray icon to bring it back by."""
        application = QApplication.instance()
        is_logging_out = isinstance(application, QApplication) and application.isSavingSession()
        if is_logging_out or not (self.integration and self.integration.is_in_tray):
            return False
        self._services.dictation.session.stop()  # No microphone stays on out of sight.
        QApplication.setQuitOnLastWindowClosed(False)
        was_shown = self._services.window.isVisible()
        self._services.window.hide()
        if was_shown and self._services.preferences.first_time("tray"):
            self.integration.shortcut_actions.note.tell(_IN_TRAY)
        return True

    def show_window(self) -> None:
        window = self._services.window
        QApplication.setQuitOnLastWindowClosed(True)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def close(self) -> None:
        integration, self.integration = self.integration, None
        if integration:
            integration.close()
            QApplication.setQuitOnLastWindowClosed(True)

    def _follow(self) -> None:
        settings = self._services.preferences.anywhere()
        if settings.enabled and not self.integration:
            from ui.anywhere.integration import DesktopIntegration

            self.integration = DesktopIntegration(self._services, self.show_window, self)
        if self.integration:
            was_in_tray = self.integration.is_in_tray
            self.integration.follow(settings)
            if was_in_tray and not self.integration.is_in_tray and self._services.window.isHidden():
                self.show_window()
        self.changed.emit()
