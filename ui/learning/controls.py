"""Connects training on choices to the window. Its dialogs load on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.indicator import Indicator
from ui.learning.prompting import Subject, TrainingPrompt
from ui.questions import confirm, tell
from ui.review.recording import Recording
from ui.state import WindowState
from ui.styles.controls import StyleControls
from ui.widgets import bring_up
from ui.wording import sentence

if TYPE_CHECKING:
    from ui.learning.dialog import TrainDialog
    from ui.learning.training import Training
    from ui.learning.versions import VersionsDialog


class LearningControls(QObject):
    def __init__(
        self,
        window: QMainWindow,
        styles: StyleControls,
        recording: Recording,
        worker: Worker,
        choices: ChoiceStore,
        state: WindowState,
        options: Callable[[], Options],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._selection = styles.selection
        self._recording = recording
        self._choices = choices
        self._worker = worker
        self._options = options
        self.dialog: TrainDialog | None = None
        self.versions: VersionsDialog | None = None
        self.train = QAction("&Train on My Choices…", self, autoRepeat=False)
        self.train.setShortcut(QKeySequence("Ctrl+Shift+T"))
        self.show_versions = QAction("Learned &Versions…", self)
        styles.actions.menu.addSeparator()
        styles.actions.menu.addActions([self.train, self.show_versions])
        self.indicator = Indicator("Training on your choices")
        self.prompt = TrainingPrompt(self.train, choices, state, self._worth_suggesting)
        for signal, slot in (
            (self.train.triggered, self._show_training),
            (self.indicator.clicked, self._show_training),
            (self.show_versions.triggered, self._show_versions_in_use),
            (recording.recorded, self.prompt.consider),
            (recording.recorded, self._follow_choices),
            (self._selection.changed, self.prompt.follow),
        ):
            signal.connect(slot)

    def may_quit(self) -> bool:
        if not (running := self._running()):
            return True
        question = (
            f"{running.name} is still being trained on your choices. Quit, and stop that? "
            "The next training resumes from the last checkpoint."
        )
        return confirm(self._window, question, "&Quit")

    def close(self) -> None:
        self.prompt.stop()
        if self.dialog:
            self.dialog.stop()
        if self.versions:
            self.versions.close()

    def _follow_choices(self) -> None:
        if self.dialog and self.dialog.training.estimate:
            # Whatever wrote to the file has told of any trouble with it.
            self._recording.ask(self._choices.all, self._stop_if_forgotten, lambda _: None)

    def _stop_if_forgotten(self, choices: list[Choice]) -> None:
        """A run holds the choices in memory, and its report quotes them."""
        if self.dialog and not choices:
            from assistant.styles.versions import discard_checkpoints  # not needed at launch

            self.dialog.stop()
            # The run may have saved another since they were erased.
            self._recording.ask(discard_checkpoints, lambda _: None, self._tell_problem)

    def _tell_problem(self, problem: str) -> None:
        tell(self._window, sentence(problem))

    def _in_use(self) -> Subject:
        return self._selection.blend.names[0], self._options().model

    def _running(self) -> "Training | None":
        return self.dialog.training if self.dialog and self.dialog.training.is_training else None

    def _is_in_training(self, style: str, base: str) -> bool:
        running = self._running()
        return running is not None and running.subject == (style, base)

    def _worth_suggesting(self) -> Subject | None:
        is_at_hand = self._running() or (self.dialog and self.dialog.isVisible())
        return None if is_at_hand else self._in_use()

    def _show_training(self) -> None:
        if not self.dialog:
            from ui.learning.dialog import TrainDialog

            self.dialog = dialog = TrainDialog(self._worker.another, self._options, self._window)
            dialog.training.changed.connect(self._indicate)
            dialog.training.began.connect(self._refresh_versions)
            dialog.training.ended.connect(self._follow_training)
            dialog.versions_button.clicked.connect(self._show_versions_trained)
        self.prompt.withdraw()
        self._selection.refresh()
        self.dialog.refresh()
        bring_up(self.dialog)

    def _indicate(self) -> None:
        self.indicator.tell(self.dialog.training.status if self.dialog else "")

    def _follow_training(self) -> None:
        if self.dialog and self.dialog.training.outcome:
            self.prompt.start_afresh(self.dialog.training.subject)
        self._refresh_versions()
        self._selection.relearned.emit()

    def _refresh_versions(self) -> None:
        if self.versions:
            self.versions.refresh()

    def _show_versions_in_use(self) -> None:
        self._selection.refresh()
        self._show_versions(self._in_use())

    def _show_versions_trained(self) -> None:
        if self.dialog:
            self._show_versions(self.dialog.training.subject)

    def _show_versions(self, subject: Subject) -> None:
        if not self.versions:
            from ui.learning.versions import VersionsDialog

            self.versions = VersionsDialog(self._is_in_training, self._window)
            self.versions.switched.connect(self._selection.relearned)
        self.versions.turn_to(*subject)
        bring_up(self.versions)
