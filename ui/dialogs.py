"""The window's other windows. Each is loaded on first use, which keeps launch quick."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from assistant.workers.client import Worker
from ui.anywhere.controls import AnywhereControls
from ui.commands import Commands
from ui.dictation.microphones import Microphones
from ui.preferences import Preferences
from ui.review.controls import ReviewControls
from ui.widgets import bring_up

if TYPE_CHECKING:
    from ui.about import About
    from ui.insights.view import Insights
    from ui.settings.dialog import PreferencesDialog


class Dialogs(QObject):
    preferences_changed = Signal()

    def __init__(
        self,
        window: QWidget,
        commands: Commands,
        review: ReviewControls,
        preferences: Preferences,
        worker: Worker,
        scoring_worker: Worker,
        microphones: Microphones,
        anywhere: AnywhereControls,
    ) -> None:
        super().__init__(window)
        self.about: About | None = None
        self.insights: Insights | None = None
        self.preferences: PreferencesDialog | None = None
        self._microphones = microphones
        self._anywhere = anywhere
        self._window = window
        self._review = review
        self._preferences = preferences
        self._worker = worker
        self._scoring_worker = scoring_worker
        commands.insights.triggered.connect(self._show_insights)
        commands.preferences.triggered.connect(self._show_preferences)
        commands.about.triggered.connect(self._show_about)

    def refresh(self) -> None:
        if self.preferences:
            self.preferences.refresh()

    def close(self) -> None:
        for dialog in (self.about, self.insights, self.preferences):
            if dialog:
                dialog.close()

    def _show_insights(self) -> None:
        if not self.insights:
            from ui.insights.view import Insights

            self.insights = Insights(self._review.rewriting, self._scoring_worker, self._window)
            self._review.changed.connect(self.insights.plot_soon)
        bring_up(self.insights)

    def _show_preferences(self) -> None:
        if not self.preferences:
            from ui.settings.anywhere import AnywherePage
            from ui.settings.dialog import PreferencesDialog
            from ui.settings.dictation import DictationPage

            self.preferences = PreferencesDialog(self._preferences, self._worker, self._window)
            page = DictationPage(self._preferences, self._microphones)
            self.preferences.pages.addTab(page, "D&ictation")
            anywhere = AnywherePage(self._preferences, self._anywhere)
            self.preferences.pages.addTab(anywhere, "An&ywhere")
            self.preferences.changed.connect(self.preferences_changed)
        bring_up(self.preferences)

    def _show_about(self) -> None:
        if not self.about:
            from ui.about import About

            self.about = About(self._review.privacy, self._window)
        bring_up(self.about)
