"""Reads an audio file a block at a time, with the decoders that come inside PyAV."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer

from assistant.errors import InputError
from assistant.saving import reading
from assistant.speech.formats import NAMES
from assistant.speech.sound import RATE, Mono, Samples
from assistant.speech.truncation import counts_its_frames, has_stale_length, is_cut_short

LONGEST = 2 * 3600  # seconds

_SLACK = 0.5  # seconds by which encoders and headers are off
_MOST_BAD_PACKETS = 2  # Tags and the join of two MP3 files look like damage.
_LOWEST_RATE = 4000  # samples a second
_EXACT_LENGTH = ("flac", "mov", "ogg")  # the formats that always state it
# The format is found from the content, and a playlist would have other files and hosts opened.
_OPTIONS = {"format_whitelist": "wav,w64,flac,ogg,mp3,mov,aac,aiff,caf,matroska"}


class Recording:
    def __init__(
        self, path: Path, container: InputContainer, is_damaged: bool, states_length: bool
    ) -> None:
        if not container.streams.audio:
            raise InputError(f"{path} holds no sound")
        self._path = path
        self._container = container
        self._stream = container.streams.audio[0]
        self._is_damaged = is_damaged
        name = container.format.name
        # Matroska states the length of its longest stream only.
        is_alone = name.startswith("matroska") and len(container.streams) == 1
        self._is_exact = states_length or is_alone or name.startswith(_EXACT_LENGTH)
        stated = (self._stream.duration or 0) * (self._stream.time_base or 0)
        self.seconds = float(stated or (container.duration or 0) / av.time_base)

    def count_seconds(self) -> float:
        """From the packets, which uses them up. Stops once the recording is too long."""
        seconds = 0.0
        for packet in self._container.demux(self._stream):
            seconds += float((packet.duration or 0) * (packet.time_base or 0))
            if seconds > LONGEST + _SLACK:
                break
        return seconds

    def blocks(self) -> Iterator[Samples]:
        """Mono at `RATE`. All that can be read comes before any error about the rest."""
        count = 0
        # Recordings that were joined may differ in form.
        for (rate, channels, _), frames in groupby(self._frames(), _form):
            if rate < _LOWEST_RATE:
                raise InputError(
                    f"{self._path} has only {rate} samples a second, too few for speech"
                )
            for block in _as_mono(frames, rate, channels):
                count += len(block)
                _require_short(self._path, count / RATE)
                if len(block):
                    yield block
        if self._is_damaged or (self._is_exact and count / RATE < self.seconds - _SLACK):
            read = f"only {count / RATE:.1f} seconds" if count else "none"
            raise InputError(f"{self._path} is damaged or cut short; {read} of it could be read")
        if not count:
            raise InputError(f"{self._path} is empty: it holds no sound")

    def _frames(self) -> Iterator[av.AudioFrame]:
        bad = 0
        try:
            for packet in self._container.demux(self._stream):
                # FFmpeg marks a packet in which the file ends. Plain samples may end anywhere.
                self._is_damaged |= packet.is_corrupt and "pcm" not in str(self._stream.name)
                try:
                    yield from packet.decode()
                except av.InvalidDataError:
                    bad += 1
        except av.FFmpegError:
            self._is_damaged = True
        self._is_damaged |= bad > _MOST_BAD_PACKETS


@contextmanager
def open_recording(path: Path) -> Iterator[Recording]:
    with reading(path) as file:
        if not file.seekable():
            raise InputError(f"cannot read {path}: it is a pipe; save the sound to a file first")
        with _opened(path, file) as recording:
            seconds = recording.seconds
            if not 0 < seconds <= LONGEST + _SLACK:
                seconds = recording.count_seconds()
        _require_short(path, seconds)
        with _opened(path, file) as recording:
            recording.seconds = seconds
            yield recording


@contextmanager
def _opened(path: Path, file: BinaryIO) -> Iterator[Recording]:
    size = file.seek(0, os.SEEK_END)
    if not size:
        raise InputError(f"{path} is empty")
    is_damaged, states_length = is_cut_short(file, size), counts_its_frames(file)
    is_stale = has_stale_length(file)
    options = _OPTIONS | ({"ignore_length": "1"} if is_stale else {})
    file.seek(0)
    try:
        with av.open(file, "r", container_options=options, metadata_errors="replace") as container:
            recording = Recording(path, container, is_damaged, states_length)
            if is_stale:
                recording.seconds = 0  # to be counted
            yield recording
    except av.FFmpegError as error:
        raise InputError(f"{path} is damaged, or is not {NAMES} audio") from error


def _form(frame: av.AudioFrame) -> tuple[int, int, tuple[str, str]]:
    return frame.sample_rate, frame.layout.nb_channels, (frame.format.name, frame.layout.name)


def _as_mono(frames: Iterator[av.AudioFrame], rate: int, channels: int) -> Iterator[Samples]:
    mono = Mono(rate, channels)
    to_float = av.AudioResampler(format="flt")
    held: list[Samples] = []
    count = 0
    for frame in frames:
        for converted in to_float.resample(frame):
            held.append(np.asarray(converted.to_ndarray(), np.float32).reshape(-1, channels))
            count += converted.samples
        if count >= rate / 2:
            yield mono.feed(np.concatenate(held))
            held, count = [], 0
    if held:
        yield mono.feed(np.concatenate(held))
    yield mono.finish()


def _require_short(path: Path, seconds: float) -> None:
    if seconds > LONGEST + _SLACK:
        raise InputError(f"{path} is longer than two hours; split it into shorter recordings")


def require_audio(path: Path) -> float:
    """The length in seconds. Raises `InputError` if the file is unreadable, empty or too long.

    Damage further in is found only by transcribing it.
    """
    with open_recording(path) as recording:
        next(recording.blocks(), None)
        return recording.seconds
