"""The Preferences dialog. Each change is saved as it is made."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from assistant.workers.client import Worker
from ui.notes import Problem
from ui.preferences import Preferences
from ui.settings.general import GeneralPage
from ui.settings.glossary import GlossaryPage
from ui.settings.models import ModelsPage


class PreferencesDialog(QDialog):
    """Closing only hides it, so a download goes on."""

    changed = Signal()

    def __init__(
        self, preferences: Preferences, worker: Worker, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self._preferences = preferences
        self.problem = Problem()
        self.general = GeneralPage(worker)
        self.glossary = GlossaryPage()
        self.models = ModelsPage(worker, preferences.options)
        self.pages = QTabWidget()
        self.pages.setAccessibleName("Pages")
        self.pages.tabBar().setAccessibleName("Pages")
        self.pages.addTab(self.general, "&General")
        self.pages.addTab(self.glossary, "G&lossary")
        self.pages.addTab(self.models, "&Models")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAccessibleName("Close")
        layout = QVBoxLayout(self)
        for widget in (self.problem, self.pages, buttons):
            layout.addWidget(widget)
        # Otherwise Enter in a field would also press whichever button comes first.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self.resize(QSize(780, 500).boundedTo(self.screen().availableSize()))

        buttons.rejected.connect(self.reject)
        self.general.edited.connect(self._change)
        self.glossary.edited.connect(self._change)
        self.models.changed.connect(self.changed)
        preferences.troubled.connect(self.problem.tell)
        self.refresh()

    def refresh(self) -> None:
        """Show the preferences as they are now."""
        options = self._preferences.options()
        self.general.present(options)
        self.glossary.present(options.glossary)
        self.problem.tell(self._preferences.problem)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        super().showEvent(event)

    def _change(self, name: str, value: Any) -> None:
        self._preferences.remember(replace(self._preferences.options(), **{name: value}))
        self.refresh()
        self.changed.emit()
