"""The commands about choices, and the sign that learning from them is paused."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ui.history.offer import SwapOffer
from ui.indicator import Indicator
from ui.preferences import Preferences
from ui.questions import confirm, tell
from ui.review.controls import ReviewControls
from ui.widgets import bring_up
from ui.wording import sentence

if TYPE_CHECKING:
    from ui.history.dialog import HistoryDialog

_FORGET = (
    "Erase every recorded choice from this computer, and all that your styles have learned from "
    "them? This cannot be undone."
)


class HistoryControls(QObject):
    forgotten = Signal()
    glossary_changed = Signal()
    told = Signal(str)

    def __init__(
        self, window: QMainWindow, review: ReviewControls, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.dialog: HistoryDialog | None = None
        self._window = window
        self._recording = review.recording
        self._replacing = review.replacing
        self._preferences = preferences
        self.offer = SwapOffer(review.recording, preferences)

        self.history = QAction("&History…", self, autoRepeat=False)
        self.history.setShortcut(QKeySequence("Ctrl+Shift+H"))
        self.pause = QAction("&Pause Learning from My Choices", self, checkable=True)
        self.forget = QAction("&Forget Everything…", self)
        self.menu = QMenu("Cho&ices", window)
        self.menu.addActions([self.history, self.pause, self.forget])
        self.menu.addSeparator()
        self.menu.addActions([self.offer.adopt, self.offer.decline])
        window.menuBar().insertMenu(window.menuBar().actions()[-1], self.menu)
        self.indicator = Indicator("Learning from your choices is paused. Resume")
        self.indicator.setToolTip("Your choices are not being remembered. Click to resume.")

        for signal, slot in (
            (self.history.triggered, self._show),
            (self.pause.triggered, self._set_paused),
            (self.forget.triggered, self._forget),
            (self.indicator.clicked, self.pause.trigger),
            (self.menu.aboutToShow, self._refresh),
            (self.offer.adopted, self.glossary_changed),
            (self.offer.told, self.told),
        ):
            signal.connect(slot)
        window.installEventFilter(self)
        window.statusBar().addPermanentWidget(self.indicator)
        self._refresh()

    def close(self) -> None:
        self.offer.quiet.stop()
        if self.dialog:
            self.dialog.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._refresh()  # The command line may have paused or resumed.
        return False

    def _refresh(self) -> None:
        self.pause.setChecked(self._preferences.paused())
        self.indicator.tell("Learning is paused" if self.pause.isChecked() else "")

    def _set_paused(self, paused: bool) -> None:
        self._replacing.settle()
        self._preferences.pause(paused)
        self._refresh()
        self.told.emit(f"Your choices are {'no longer ' if paused else ''}remembered.")

    def _show(self) -> None:
        self._replacing.settle()
        if not self.dialog:
            from ui.history.dialog import HistoryDialog

            self.dialog = HistoryDialog(self._recording, self.pause, self.forget, self._window)
        bring_up(self.dialog)

    def _forget(self) -> None:
        from assistant.userdata.choices.forgetting import forget_everything

        parent = self.dialog if self.dialog and self.dialog.isVisible() else self._window
        if confirm(parent, _FORGET, "&Forget Everything"):
            recording = self._recording
            recording.erasing.emit()
            erase = partial(forget_everything, recording.store)
            recording.write(erase, self._tell_forgotten, lambda why: tell(parent, sentence(why)))

    def _tell_forgotten(self, message: str) -> None:
        self.forgotten.emit()
        self.offer.present(None)
        self.told.emit(message)
        if self.dialog:
            self.dialog.tell(message)
