"""Twenty synthetic clips without speech."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import signal

RATE = 44_100
_SECONDS = 5


def noises() -> dict[str, NDArray[np.float32]]:
    random = np.random.default_rng(0)
    time = np.arange(RATE * _SECONDS) / RATE

    def tone(hertz: ArrayLike, partials: int = 1) -> NDArray[np.float64]:
        phase = 2 * np.pi * np.cumsum(np.broadcast_to(hertz, time.shape)) / RATE
        return np.asarray(sum(np.sin(n * phase) / n for n in range(1, partials + 1)))

    def band(low: float, high: float, order: int = 2) -> NDArray[np.float64]:
        sections = signal.butter(order, (low, high), "bandpass", fs=RATE, output="sos")
        return np.asarray(signal.sosfilt(sections, random.normal(size=len(time))))

    def struck(a_second: float, fading: float) -> NDArray[np.float64]:
        """An envelope of uneven strokes, each of which fades over `fading` seconds."""
        strokes = random.random(len(time)) < a_second / RATE
        return np.asarray(signal.lfilter([1], [1, -np.exp(-1 / fading / RATE)], strokes))

    def swell(hertz: float) -> NDArray[np.float64]:
        return np.sin(np.pi * hertz * time) ** 2

    notes = 220 * 2 ** (random.choice([0, 2, 4, 5, 7, 9, 12], 15)[(time * 3).astype(int)] / 12)
    chords = tone(notes, 6) + tone(notes * 1.25, 6) + tone(notes * 1.5, 6)
    peaks_and_shapes = {
        "digital silence": (0, time),
        "faint hiss on an offset": (0.1, 1 + 0.002 * random.normal(size=len(time))),
        "white noise": (0.5, random.normal(size=len(time))),
        "rumble": (0.5, band(20, 120, 1)),
        "50 Hz hum": (0.2, tone(50, 3)),
        "60 Hz buzz": (0.05, tone(60, 40)),
        "fan": (0.1, band(100, 2000, 1) + 0.1 * tone(137, 5)),
        "wind": (0.6, band(60, 600) * (0.2 + swell(0.4))),
        "rain": (0.2, band(1000, 9000) * struck(80, 0.004)),
        "typing": (0.4, band(800, 6000) * struck(7, 0.008)),
        "knocking": (0.9, band(80, 400) * struck(2, 0.04)),
        "applause": (0.7, band(500, 3000) * struck(30, 0.015)),
        "breathing": (0.05, band(400, 2500) * swell(0.5) ** 2),
        "noise in syllables": (0.3, band(300, 3400) * swell(4)),
        "beeps": (0.5, tone(1000) * (time % 0.5 < 0.2)),
        "telephone": (0.4, (tone(440) + tone(480)) * (time % 3 < 2)),
        "siren": (0.6, tone(800 + 400 * swell(0.7), 4)),
        "engine": (0.5, tone(70 + 15 * time, 20) + band(50, 900)),
        "melody": (0.4, tone(notes * (1 + 0.01 * np.sin(35 * time)), 8) * swell(3) ** 0.25),
        "band": (
            0.8,
            chords * np.exp(-12 * (time % (1 / 3))) + 3 * band(60, 8000) * struck(3, 0.05),
        ),
    }
    return {
        name: (peak * shape / np.abs(shape).max()).astype(np.float32)
        for name, (peak, shape) in peaks_and_shapes.items()
    }
