"""Records from a microphone through PortAudio, at the device's own rate, into memory only."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any

from assistant.errors import InkshiftError
from assistant.speech.options import Microphone

_BLOCK_SECONDS = 0.05
_BUFFER_SECONDS = 0.2  # how long a busy computer may keep PortAudio waiting with nothing lost
_TAIL_SECONDS = 0.3  # people let go of the key while they are still saying the last word
FIRST_SOUND_SECONDS = 5  # a Bluetooth headset is slow to wake
NEXT_SOUND_SECONDS = 3
_MOST_CHANNELS = 8  # a sound server claims 32 or more, whatever is plugged in
_SAMPLE_BYTES = 4


class MicrophoneError(InkshiftError):
    """There is no way to record, or the device has failed."""


@dataclass(frozen=True)
class Opened:
    microphone: Microphone
    rate: int  # frames a second
    channels: int
    is_substitute: bool  # the microphone that was asked for is not there


@dataclass(frozen=True)
class Sound:
    samples: bytes = field(repr=False)  # float32, interleaved
    seconds: float
    peak: float  # 1 is full scale
    has_gap: bool  # PortAudio dropped some sound


def port_audio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        from assistant.system_libraries import how_to_install

        remedy = how_to_install(["libportaudio.so.2"])
        raise MicrophoneError(f"the microphone needs PortAudio; {remedy}") from error
    except Exception as error:  # The import starts PortAudio, whose error class it takes with it.
        raise MicrophoneError(f"the sound system could not start: {error}") from error
    return sounddevice


def microphones() -> list[Microphone]:
    return Recorder().microphones()


class Recorder:
    """One recording at a time. PortAudio can hang on a lost device, so give this a process."""

    def __init__(self, audio: Any = None) -> None:
        self._audio = audio or port_audio()
        self._is_fresh = True
        self._stream: Any = None
        self._blocks: SimpleQueue[tuple[bytes, bool]] = SimpleQueue()
        self._name = ""
        self._bytes_a_second = 1
        self._patience = 0.0

    def microphones(self) -> list[Microphone]:
        return list(dict.fromkeys(map(self._microphone, self._inputs())))

    def start(self, wanted: Microphone | None) -> Opened:
        """With no `wanted`, or if it is gone, the system's default records."""
        self.close()
        inputs = self._inputs()
        if not inputs:
            raise MicrophoneError("no microphone was found; connect one and try again")
        found = next((each for each in inputs if self._microphone(each) == wanted), None)
        default = self._audio.default.device[0]
        device = found or next((each for each in inputs if each["index"] == default), inputs[0])
        self._name, self._blocks = device["name"], SimpleQueue()
        rate = round(device["default_samplerate"])
        channels = self._open(device, rate)
        self._bytes_a_second = rate * channels * _SAMPLE_BYTES
        self._patience = FIRST_SOUND_SECONDS
        return Opened(self._microphone(device), rate, channels, bool(wanted and not found))

    def collect(self) -> Sound | None:
        """All that has come since the last call, after a short wait if nothing has."""
        if self._stream is None:
            raise MicrophoneError("the microphone's process ended unexpectedly")
        if sound := self._take(_BLOCK_SECONDS):
            self._patience = NEXT_SOUND_SECONDS
            return sound
        # Waits are counted and the clock is not read, so a computer that was held up is no fault.
        self._patience -= _BLOCK_SECONDS
        if not self._stream.active and self._blocks.empty():
            raise MicrophoneError(f"“{self._name}” was unplugged or switched off")
        if self._patience <= 0:
            raise MicrophoneError(
                f"no sound is coming from “{self._name}”; check that it is connected, "
                "or pick another microphone"
            )
        return None

    def collect_last(self) -> Sound | None:
        time.sleep(_TAIL_SECONDS)
        return self._take(0)

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close(ignore_errors=True)

    def _inputs(self) -> list[dict[str, Any]]:
        try:
            # PortAudio looks for devices only as it starts, and a restart would end a recording.
            if not self._is_fresh and self._stream is None:
                with suppress(self._audio.PortAudioError):
                    self._audio._terminate()
                self._audio._initialize()
            self._is_fresh = False
            return [each for each in self._audio.query_devices() if each["max_input_channels"] > 0]
        except self._audio.PortAudioError as error:
            raise MicrophoneError(f"the sound system could not start: {error.args[0]}") from error

    def _microphone(self, device: dict[str, Any]) -> Microphone:
        return Microphone(device["name"], self._audio.query_hostapis(device["hostapi"])["name"])

    def _open(self, device: dict[str, Any], rate: int) -> int:
        """Gives the number of channels that the device accepted."""
        most: int = device["max_input_channels"]
        causes = []
        for channels in dict.fromkeys((most if most <= _MOST_CHANNELS else 2, 1, most)):
            try:
                self._stream = self._audio.RawInputStream(
                    device=device["index"],
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=math.ceil(rate * _BLOCK_SECONDS),
                    latency=_BUFFER_SECONDS,
                    callback=self._keep,
                )
                self._stream.start()
            except self._audio.PortAudioError as error:
                self.close()
                causes.append(error.args[0].rpartition(": ")[2])
            else:
                return channels
        raise MicrophoneError(
            f"“{self._name}” could not be opened ({causes[0]}); another program may be using it, "
            "or Inkshift may lack permission to record"
        )

    def _keep(self, samples: Any, frames: int, times: Any, status: Any) -> None:
        # An exception on PortAudio's thread would end the recording unseen, so this only copies.
        self._blocks.put((bytes(samples), status.input_overflow))

    def _take(self, wait_seconds: float) -> Sound | None:
        try:
            blocks = [self._blocks.get(timeout=wait_seconds)]
        except Empty:
            return None
        blocks += [self._blocks.get() for _ in range(self._blocks.qsize())]
        samples = b"".join(block for block, _ in blocks)
        peak = max(map(abs, memoryview(samples).cast("f")), default=0)
        has_gap = any(overflowed for _, overflowed in blocks)
        return Sound(samples, len(samples) / self._bytes_a_second, peak, has_gap)
