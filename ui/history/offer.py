"""Offers a swap that the user keeps making for the glossary, in a bar that can be ignored."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from assistant.errors import InputError
from assistant.userdata.choices.swaps import Swap, swap_to_offer
from ui.choice_queue import ChoiceQueue
from ui.notes import Banner
from ui.preferences import Preferences
from ui.widgets import button_for
from ui.wording import sentence

_QUIET_MILLISECONDS = 1500  # Half a word may be saved while the user is still typing it.


class SwapOffer(QWidget):
    adopted = Signal()
    told = Signal(str)

    def __init__(self, queue: ChoiceQueue, preferences: Preferences) -> None:
        super().__init__()
        self._queue = queue
        self._preferences = preferences
        self._swap: Swap | None = None
        self.banner = Banner()
        self.adopt = QAction("Add Swap to &Glossary", self)
        self.decline = QAction("&Never Offer This Swap", self)
        self.adopt_button = button_for(self.adopt, "Add to Glossary")
        self.decline_button = button_for(self.decline, "No Thanks")
        self.quiet = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(24, 8, 16, 8)
        layout.addWidget(self.banner, 1)
        layout.addWidget(self.adopt_button)
        layout.addWidget(self.decline_button)

        self.adopt.triggered.connect(self._adopt)
        self.decline.triggered.connect(self._decline)
        self.quiet.timeout.connect(self._look)
        queue.recorded.connect(self.quiet.start)
        self.present(None)

    def present(self, swap: Swap | None) -> None:
        if swap and swap != self._swap:
            self.banner.setText(
                f"You changed “{swap.replacement.old}” to “{swap.replacement.new}” in "
                f"{swap.sentences} sentences. Make that change in every rewrite?"
            )
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.banner.text()))
        self._swap = swap
        self.setVisible(swap is not None)
        for action in (self.adopt, self.decline):
            action.setEnabled(swap is not None)

    def _look(self) -> None:
        task = partial(swap_to_offer, self._queue.store, self._preferences.options().glossary)
        # A file that cannot be read is told of when a choice is saved.
        self._queue.ask(task, self.present, lambda _: self.present(None))

    def _adopt(self) -> None:
        if self._swap:
            options, swap = self._preferences.options(), self._swap.replacement
            self.present(None)
            try:
                replacements = (*options.glossary.replacements, swap)
                glossary = replace(options.glossary, replacements=replacements)
            except InputError as error:
                self.told.emit(sentence(str(error)))
                return
            self._preferences.remember(replace(options, glossary=glossary))
            self.adopted.emit()
            self.told.emit(f"“{swap.old}” now becomes “{swap.new}”. Preferences has the glossary.")

    def _decline(self) -> None:
        if self._swap:
            task = partial(self._queue.store.decline, self._swap.replacement)
            self.present(None)
            self._queue.ask(task, lambda _: None, lambda why: self.told.emit(sentence(why)))
