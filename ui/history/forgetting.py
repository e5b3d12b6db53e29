"""Forget Everything: asks, and erases the choices with all that was trained on them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.userdata.choices.forgetting import forget_everything
from ui import questions
from ui.review.recording import Recording
from ui.wording import sentence

_QUESTION = (
    "Erase every recorded choice from this computer, and all that your styles have learned from "
    "them? This cannot be undone."
)


def forget(parent: QWidget, recording: Recording, tell: Callable[[str], object]) -> None:
    def fail(problem: str) -> None:
        questions.tell(parent, sentence(problem))

    if questions.confirm(parent, _QUESTION, "&Forget Everything"):
        recording.erasing.emit()
        recording.write(partial(forget_everything, recording.store), tell, fail)
