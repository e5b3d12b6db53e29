"""The window's one queue to the stored choices, so that nothing overtakes an earlier write."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from assistant.errors import InkshiftError
from assistant.userdata.choices.store import ChoiceStore
from ui.background import Background

_Answer = TypeVar("_Answer")


class ChoiceQueue(Background):
    recorded = Signal()  # the stored choices have changed
    _answered = Signal(object)  # what to call on the window's thread

    def __init__(self, store: ChoiceStore, parent: QObject) -> None:
        super().__init__(parent)
        self.store = store
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def ask(
        self,
        task: Callable[[], _Answer],
        answered: Callable[[_Answer], object],
        failed: Callable[[str], object],
    ) -> None:
        """`task` runs on the disk's thread, and one of the others afterwards on the window's."""

        def attempt() -> None:
            try:
                self._answered.emit(partial(answered, task()))
            except InkshiftError as error:
                self._answered.emit(partial(failed, str(error)))

        self.run(attempt)

    def write(
        self,
        task: Callable[[], _Answer],
        answered: Callable[[_Answer], object],
        failed: Callable[[str], object],
    ) -> None:
        """As `ask`, for a task that changes the choices."""

        def announce(answer: _Answer) -> None:
            self.recorded.emit()
            answered(answer)

        self.ask(task, announce, failed)

    @Slot(object)
    def _deliver(self, call: Callable[[], object]) -> None:
        call()
