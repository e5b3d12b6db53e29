"""One dictation or audio file, on its way to the text."""

from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from assistant.speech.microphone import Opened, Sound
from assistant.workers.speech_messages import Recognition
from ui.dictation.placing import Place

_MOST_AT_ONCE = 60  # seconds; a backlog is recognised fastest whole, but is slow to copy


@dataclass(eq=False)
class Take:
    place: Place
    recognition: Recognition
    file: Path | None = None
    opened: Opened | None = None  # known once sound has come
    is_recording: bool = False
    is_stopping: bool = False  # the user has stopped, and the last sound may be yet to come
    is_prepared: bool = False
    was_downloaded: bool = False  # the model was, for this take
    has_words: bool = False
    seconds: float = 0
    peak: float = 0
    waiting: deque[Sound] = field(default_factory=deque)
    waiting_seconds: float = 0

    def add(self, opened: Opened, sound: Sound) -> None:
        self.opened = opened
        self.waiting.append(sound)
        self.waiting_seconds += sound.seconds
        self.seconds += sound.seconds
        self.peak = max(self.peak, sound.peak)

    def next_samples(self) -> bytes:
        blocks, floor = [], self.waiting_seconds - _MOST_AT_ONCE
        while self.waiting and self.waiting_seconds > floor:
            sound = self.waiting.popleft()
            blocks.append(sound.samples)
            self.waiting_seconds -= sound.seconds
        return b"".join(blocks)
