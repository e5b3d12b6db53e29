"""The window's objects that the popup and the global shortcuts use."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from assistant.workers.client import Worker
from ui.commands import Commands
from ui.dictation.controls import DictationControls
from ui.preferences import Preferences
from ui.review.recording import Recording
from ui.styles.selection import StyleSelection


@dataclass(frozen=True)
class WindowServices:
    window: QWidget
    commands: Commands
    worker: Worker
    preferences: Preferences
    styles: StyleSelection
    recording: Recording
    dictation: DictationControls
