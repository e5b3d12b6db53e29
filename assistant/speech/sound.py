"""Sound as the models take it: one channel of float32 at 16 kHz."""

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000  # samples a second
NO_SAMPLES: Samples = np.zeros(0, np.float32)

_MEMORY = 0.5  # seconds in which the channels' past counts half as much
_OPPOSED = -0.5  # correlation below which a channel would cancel the loudest one
_LOUDEST = 2.0**31  # some float files hold integer levels


class Mono:
    """Mixes and resamples a stream, block by block, without seams."""

    def __init__(self, rate: float, channels: int) -> None:
        self._rate = rate
        self._resampler = soxr.ResampleStream(rate, RATE, 1) if rate != RATE else None
        self._covariance = np.zeros((channels, channels))
        self._signs = np.ones(channels)

    def feed(self, block: Samples) -> Samples:
        """`block` is (frames, channels)."""
        if not len(block):
            return NO_SAMPLES
        frames = np.nan_to_num(block, posinf=0, neginf=0).clip(-_LOUDEST, _LOUDEST)
        frames = frames.reshape(-1, len(self._signs))
        if len(self._signs) > 1:
            self._follow_polarity(frames)
        mixed: Samples = (frames @ self._signs / len(self._signs)).astype(np.float32)
        return self._resampler.resample_chunk(mixed) if self._resampler else mixed

    def finish(self) -> Samples:
        """What the filter still holds."""
        if self._resampler is None:
            return NO_SAMPLES
        rest: Samples = self._resampler.resample_chunk(NO_SAMPLES, last=True)
        return rest

    def _follow_polarity(self, frames: Samples) -> None:
        """A channel that is wired the wrong way round would leave silence in a plain mean."""
        centred = frames - frames.mean(axis=0, dtype=np.float64)
        self._covariance *= 0.5 ** (len(frames) / self._rate / _MEMORY)
        self._covariance += centred.T @ centred
        power = self._covariance.diagonal()
        loudest = power.argmax()
        agreement = self._covariance[loudest] * self._signs * self._signs[loudest]
        self._signs[agreement < _OPPOSED * np.sqrt(power * power[loudest])] *= -1
