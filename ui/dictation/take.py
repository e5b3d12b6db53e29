"""One dictation or audio file, on its way to the text."""

from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from assistant.speech.microphone import Opened, Sound
from assistant.workers.speech_messages import Phrase, Recognition
from ui.dictation.placing import Place

_MOST_AT_ONCE = 60  # seconds; a backlog is recognised fastest whole, but is slow to copy
_SAMPLE_BYTES = 4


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
    # What a new process needs if the speech model's dies: the sound that was sent and whose words
    # have not come, and the words that it starts with.
    unwritten: bytearray = field(default_factory=bytearray, repr=False)
    lead: tuple[str, ...] = field(default=(), repr=False)
    restarts: int = 0  # since the last words came
    _written_frames: int = 0  # of those that the present process was sent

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
        samples = b"".join(blocks)
        self.unwritten += samples
        return samples

    def settle(self, phrase: Phrase) -> None:
        """Forgets the sound that `phrase` is done with."""
        if self.opened:
            frames = max(round(phrase.written_seconds * self.opened.rate), self._written_frames)
            done = (frames - self._written_frames) * self.opened.channels * _SAMPLE_BYTES
            del self.unwritten[:done]
            self._written_frames, self.lead = frames, phrase.lead
        if phrase.text:
            self.has_words, self.restarts = True, 0

    def rewind(self) -> None:
        """Puts the unwritten sound first in line, for a new process."""
        assert self.opened
        seconds = len(self.unwritten) / (self.opened.rate * self.opened.channels * _SAMPLE_BYTES)
        self.waiting.appendleft(Sound(bytes(self.unwritten), seconds, self.peak, has_gap=False))
        self.waiting_seconds += seconds
        self.unwritten, self._written_frames, self.is_prepared = bytearray(), 0, False
        self.restarts += 1
