"""The window's objects that the popup and the global shortcuts use."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.choice_queue import ChoiceQueue
from ui.commands import Commands
from ui.dictation.controls import DictationControls
from ui.preferences import Preferences
from ui.styles.selection import StyleSelection


@dataclass(frozen=True)
class WindowServices:
    window: QWidget
    commands: Commands
    worker: Worker
    preferences: Preferences
    options: Callable[[], Options]
    styles: StyleSelection
    queue: ChoiceQueue
    dictation: DictationControls
