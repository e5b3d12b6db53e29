"""The clips that dictation is measured on, and the count of word errors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from noises import RATE as MICROPHONE_RATE
from rows import read_rows
from whisper.normalizers import EnglishTextNormalizer

from assistant.results import Progress
from assistant.speech.detector import FRAME, Detector
from assistant.speech.joining import joined
from assistant.speech.recording import open_recording
from assistant.speech.sound import RATE, Samples


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    samples: Samples


def read_clips(data: Path) -> list[Clip]:
    clips = []
    for row in read_rows(data / "speech" / "transcripts.jsonl"):
        path = data / "speech" / row["file"]
        with open_recording(path) as recording:
            clips.append(Clip(path, row["text"], np.concatenate(list(recording.blocks()))))
    return clips


def as_microphone(samples: Samples, rate: int = RATE) -> Samples:
    """At 44.1 kHz in stereo, with one channel weaker."""
    return np.outer(soxr.resample(samples, rate, MICROPHONE_RATE), [1, 0.7]).astype(np.float32)


def without_pauses(clips: Sequence[Clip]) -> Samples:
    """All the clips as one stretch, with every silence cut to a fifth of a second."""
    kept = []
    for clip in clips:
        detector = Detector()
        frames = clip.samples[: len(clip.samples) // FRAME * FRAME].reshape(-1, FRAME)
        voiced = [detector.probability(frame) >= 0.3 for frame in frames]
        speech = frames[np.convolve(voiced, np.ones(7), "same") > 0].ravel()
        kept.append(speech * (0.5 / np.abs(speech).max()))
    return np.concatenate(kept)


def text_of(events: Iterable[Progress | str]) -> str:
    text = ""
    for event in events:
        if isinstance(event, str):
            text += joined(text, event)
    return text


def word_errors(said: Iterable[str], heard: Iterable[str]) -> str:
    """Words changed, added and dropped, after Whisper's own normalising of English."""
    normalise = EnglishTextNormalizer()
    errors = total = 0
    for reference, text in zip(said, heard, strict=True):
        wanted, found = normalise(reference).split(), normalise(text).split()
        row = list(range(len(found) + 1))
        for done, word in enumerate(wanted, 1):
            above, row = row, [done]
            for index, other in enumerate(found):
                row.append(min(above[index] + (word != other), above[index + 1] + 1, row[-1] + 1))
        errors, total = errors + row[-1], total + len(wanted)
    return f"{errors / total:.1%} word errors ({errors} in {total})"
