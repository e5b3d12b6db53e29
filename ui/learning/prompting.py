"""A line below the editor that suggests training once enough new choices have gathered."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from assistant.errors import InkshiftError
from assistant.userdata.choices.store import ChoiceStore
from ui.background import Background
from ui.names import title_of
from ui.state import WindowState
from ui.widgets import button_for, plain_label

REMIND_AFTER = 50  # further choices, before a suggestion that was not taken up is made again
_PAUSE_MILLISECONDS = 1500  # so that a run of quick choices is counted once

Subject = tuple[str, str]  # a style's name, and a base


@dataclass(frozen=True)
class _ChoiceCount:
    subject: Subject
    choices: int
    is_due: bool


class TrainingPrompt(QWidget):
    """`subject` gives what would be trained now, or None while nothing should be suggested."""

    def __init__(
        self,
        train: QAction,
        choices: ChoiceStore,
        state: WindowState,
        subject: Callable[[], Subject | None],
    ) -> None:
        super().__init__()
        self._choices = choices
        self._state = state
        self._subject = subject
        self._counted: _ChoiceCount | None = None
        self._shown: Subject | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._count_soon)
        self.counting = Background(self)
        self.counting.done.connect(self._decide)
        self.label = plain_label()
        dismiss = QAction("Not Now", self)
        dismiss.triggered.connect(self.withdraw)
        self.train_button = button_for(train, "Train…")
        self.dismiss_button = button_for(dismiss)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(24, 8, 8, 8)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.train_button)
        layout.addWidget(self.dismiss_button)
        self.hide()

    def consider(self) -> None:
        """The stored choices have changed."""
        self._pause.start()

    def follow(self) -> None:
        """Its button trains the style in use, so it must not go on naming another."""
        if self._shown and self._shown != self._subject():
            self.withdraw()

    def withdraw(self) -> None:
        self._shown = None
        self.hide()

    def start_afresh(self, subject: Subject) -> None:
        """It has been trained, so the next suggestion need only wait until one is due."""
        self._state.suggested.pop(_key(subject), None)
        self._state.save()

    def stop(self) -> None:
        self._pause.stop()
        self.counting.wait()
        self._counted = None

    def _count_soon(self) -> None:
        if subject := self._subject():
            self.counting.run(partial(self._count, subject))

    def _count(self, subject: Subject) -> None:
        from assistant.userdata.choices.readiness import (  # not needed at launch
            is_due,
            usable_count,
        )

        # Whoever records choices or opens the dialog is told of a damaged file.
        with suppress(InkshiftError):
            choices, (style, base) = self._choices.all(), subject
            self._counted = _ChoiceCount(
                subject, usable_count(choices, style), is_due(choices, style, base)
            )

    def _decide(self) -> None:
        counted, self._counted = self._counted, None
        if not counted or counted.subject != self._subject():
            return
        suggested, key = self._state.suggested, _key(counted.subject)
        if key in suggested and 2 * counted.choices < suggested[key]:
            self.start_afresh(counted.subject)  # Most of them have been erased since.
        if not counted.is_due:
            self.withdraw()
        elif key not in suggested or counted.choices >= suggested[key] + REMIND_AFTER:
            suggested[key] = counted.choices
            self._state.save()
            self._suggest(counted.subject)

    def _suggest(self, subject: Subject) -> None:
        self._shown = subject
        text = f"“{title_of(subject[0])}” has enough new choices of yours to learn from."
        self.label.setText(text)
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))


def _key(subject: Subject) -> str:
    return ":".join(subject)  # No style's name has a colon.
