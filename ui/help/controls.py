"""The Help menu's commands. What they show is loaded on first use, which keeps launch quick."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from assistant.workers.client import Worker
from ui.commands import Commands
from ui.preferences import Preferences
from ui.review.rewriting import Phase, Rewriting
from ui.state import WindowState
from ui.widgets import bring_up

if TYPE_CHECKING:
    from ui.help.guide import Guide
    from ui.help.welcome import Welcome


class HelpControls(QObject):
    def __init__(
        self,
        window: QMainWindow,
        commands: Commands,
        result_pane: QStackedWidget,
        rewriting: Rewriting,
        worker: Worker,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self.guide: Guide | None = None
        self.welcome: Welcome | None = None
        self._window = window
        self._commands = commands
        self._result_pane = result_pane
        self._rewriting = rewriting
        self._worker = worker
        self._preferences = preferences
        commands.guide.triggered.connect(lambda: self._open_guide().show_contents())
        commands.keys.triggered.connect(lambda: self._open_guide().show_keys())
        commands.welcome.triggered.connect(self._show_welcome)
        rewriting.changed.connect(self._follow_rewriting)

    def welcome_once(self, state: WindowState) -> None:
        if not state.is_welcomed:
            state.is_welcomed = True
            self._show_welcome()

    def close(self) -> None:
        if self.guide:
            self.guide.close()

    def _open_guide(self) -> "Guide":
        if not self.guide:
            from ui.help.guide import Guide

            self.guide = Guide(self._window)
        bring_up(self.guide)
        return self.guide

    def _show_welcome(self) -> None:
        if not self.welcome:
            from ui.help.welcome import Welcome

            commands = self._commands
            self.welcome = Welcome(commands.sample, commands.rewrite, commands.guide, self._worker)
            self.welcome.close_action.triggered.connect(self._show_result)
            self._result_pane.addWidget(self.welcome)
        self.welcome.measure_download(self._preferences.options())
        self._result_pane.setCurrentWidget(self.welcome)

    def _follow_rewriting(self) -> None:
        if self._rewriting.phase is not Phase.IDLE:
            self._show_result()

    def _show_result(self) -> None:
        self._result_pane.setCurrentIndex(0)
