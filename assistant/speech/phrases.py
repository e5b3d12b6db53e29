"""Keeps the speech in a stream, with a margin on either side, and cuts it at pauses."""

from collections import deque

import numpy as np

from assistant.speech.detector import FRAME
from assistant.speech.sound import RATE, Samples

_STARTS = 0.5  # the probability of speech that opens a phrase
_GOES_ON = 0.3  # and that keeps it open

_SECOND = RATE / FRAME  # frames
_PRE_ROLL = round(0.5 * _SECOND)  # The detector is late for a soft first sound.
_POST_ROLL = round(0.4 * _SECOND)
_PAUSE = round(0.8 * _SECOND)
_LEAST_SPEECH = round(0.1 * _SECOND)  # less than the shortest word, and more than a click


class Cutter:
    def __init__(self) -> None:
        self._before: deque[Samples] = deque(maxlen=_PRE_ROLL)
        self._frames: list[Samples] = []  # of the open phrase
        self._voiced = 0  # frames of it that are surely speech
        self._quiet = 0  # frames since the last that may be

    @property
    def seconds(self) -> float:
        """The length of the open phrase."""
        return len(self._frames) / _SECOND

    @property
    def held_seconds(self) -> float:
        """The length of the latest sound that may yet be part of a phrase."""
        return len(self._before) / _SECOND + self.seconds

    @property
    def is_pausing(self) -> bool:
        return self._quiet > 0

    def add(self, frame: Samples, probability: float) -> Samples | None:
        """The phrase that this frame closes, if any."""
        if not self._frames:
            if probability < _STARTS:
                self._before.append(frame)
                return None
            self._frames = list(self._before)
            self._before.clear()
        self._frames.append(frame)
        self._voiced += probability >= _STARTS
        self._quiet = 0 if probability >= _GOES_ON else self._quiet + 1
        return self.close() if self._quiet >= _PAUSE else None

    def close(self) -> Samples | None:
        """The open phrase, unless it is too slight to be a word."""
        frames, voiced = self._frames, self._voiced
        end = max(len(frames) - max(self._quiet - _POST_ROLL, 0), 0)
        self._frames, self._voiced, self._quiet = [], 0, 0
        if voiced < _LEAST_SPEECH or not end:
            self._before.extend(frames)
            return None
        self._before.extend(frames[end:])
        return np.concatenate(frames[:end])

    def so_far(self) -> Samples:
        return np.concatenate(self._frames)

    def forget(self, seconds: float) -> None:
        """Drop the start of the open phrase."""
        del self._frames[: int(seconds * _SECOND)]
