"""Synthesised speech, from espeak-ng."""

import io
import re
import shutil
import subprocess
import wave
from functools import cache

import av
import numpy as np
import pytest
import soxr

_CODECS = {".wav": "pcm_s16le", ".flac": "flac", ".ogg": "libopus", ".mp3": "mp3", ".m4a": "aac"}


def speak(text, rate=16_000, channels=1, *, pace=150):
    """Float32 of shape (frames, channels), with no silence at either end."""
    samples, native = _spoken(text, pace)
    return np.repeat(soxr.resample(samples, native, rate)[:, None], channels, axis=1)


def silence(seconds, rate=16_000, channels=1):
    return np.zeros((round(seconds * rate), channels), np.float32)


def save(path, samples, rate=16_000, codec=None):
    """In the format that the suffix names."""
    layout = {1: "mono", 2: "stereo", 6: "5.1"}[samples.shape[1]]
    frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="flt", layout=layout)
    frame.sample_rate, frame.pts = rate, 0
    with path.open("w+b") as file, av.open(file, "w") as container:
        stream = container.add_stream(codec or _CODECS[path.suffix], rate=rate, layout=layout)
        stream.options = {"strict": "experimental"}  # as FFmpeg rates its Vorbis encoder
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def words(text):
    """In lower case and without punctuation, which vary with the recogniser."""
    return re.findall(r"[\w']+", text.lower())


@cache
def _spoken(text, pace):
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
    command = ["espeak-ng", "-v", "en-us", "-s", str(pace), "--stdout", text]
    with wave.open(io.BytesIO(subprocess.check_output(command))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
        return np.trim_zeros(samples).astype(np.float32) / 2**15, file.getframerate()
