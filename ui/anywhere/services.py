"""What the window shares with the parts that work in other programs."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.choice_queue import Ledger
from ui.commands import Commands
from ui.dictation.controls import DictationControls
from ui.preferences import Preferences
from ui.styles.selection import Selection


@dataclass(frozen=True)
class Host:
    window: QWidget
    commands: Commands
    worker: Worker
    preferences: Preferences
    options: Callable[[], Options]
    styles: Selection
    ledger: Ledger
    dictation: DictationControls
