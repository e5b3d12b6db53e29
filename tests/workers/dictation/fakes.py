"""A sound system and speech models that files in a folder control, across processes.

A sample stands for one character, so any sound that is lost shows as a misspelling.
"""

import json
import os
import threading
import time
from array import array
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

from assistant.errors import InputError, ModelError
from assistant.results import Progress
from assistant.speech import microphone
from assistant.workers.dictation.recogniser import Recogniser
from assistant.workers.dictation.recording import Recording
from tests.workers.fake_engine import FakePlan

BUILT_IN = {"name": "Built-in", "default_samplerate": 44100.0, "max_input_channels": 2}
HEADSET = {"name": "R&D <b>Headset", "default_samplerate": 8000.0, "max_input_channels": 1}
SPEAKERS = {"name": "Speakers", "default_samplerate": 48000.0, "max_input_channels": 0}
PAUSE = "|"
_FULL_SCALE = 256
_HISS = 0.001


class FakeAudio:
    """Stands for the sounddevice module. As there, its devices are those that it started with."""

    class PortAudioError(Exception):
        pass

    def __init__(self, folder):
        self.folder = folder
        self._initialize()

    def _initialize(self):
        devices = json.loads((self.folder / "devices").read_text())
        self.devices = [{**each, "index": at, "hostapi": 0} for at, each in enumerate(devices)]
        self.default = SimpleNamespace(device=(len(devices) - 1, -1))

    def _terminate(self):
        self.devices = None

    def query_devices(self):
        return self.devices

    def query_hostapis(self, index):
        return {"name": "ALSA"}

    def RawInputStream(self, *, device, samplerate, channels, callback, **settings):
        device = self.devices[device]
        if (self.folder / "busy").exists():
            raise self.PortAudioError("Error opening RawInputStream: Device unavailable", -9985)
        if samplerate != device["default_samplerate"] or channels != device.get("only", channels):
            raise self.PortAudioError("Error opening RawInputStream: Invalid format", -9997)
        return _Stream(self.folder, device["name"], samplerate, channels, callback)


class _Stream:
    def __init__(self, folder, name, rate, channels, callback):
        self.folder, self.rate, self.channels, self.callback = folder, rate, channels, callback
        self.active = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        (folder / "open").write_text(name)

    def start(self):
        self._thread.start()

    def close(self, ignore_errors):
        while self._has("hang"):
            time.sleep(0.01)
        self.active = False
        self._thread.join()
        (self.folder / "open").unlink()

    def _has(self, name):
        return (self.folder / name).exists()

    def _run(self):
        while self.active:
            if self._has("crash"):
                os._exit(1)
            if self._has("unplug"):
                self.active = False
            elif self._has("said"):
                self._send([ord(c) / _FULL_SCALE for c in (self.folder / "said").read_text()])
                (self.folder / "said").unlink()
            elif self._has("muted"):
                self._send([0] * self.rate)
            elif self._has("fade"):
                microphone.NEXT_SOUND_SECONDS = 0.2
                self._send([_HISS])
                return
            elif not self._has("stall"):
                self._send([_HISS] * 100)
            time.sleep(0.02)

    def _send(self, frames):
        samples = array("f", [frame for frame in frames for _ in range(self.channels)])
        self.callback(samples, len(frames), None, SimpleNamespace(input_overflow=self._has("gap")))


@dataclass
class FakeModels:
    """Needs a download while `no-model` exists, and loads or transcribes once `slow` does not."""

    folder: Path

    def plan(self, recognition):
        size = 290_000_000 if (self.folder / "no-model").exists() else 0
        return FakePlan(size, "Inkshift needs to download 290 MB.")

    def install(self, recognition):
        yield from self._while_slow(Progress("Downloading", 1, 4))
        if (self.folder / "offline").exists():
            raise ModelError("the network cannot be reached")
        (self.folder / "no-model").unlink()

    def load(self, recognition):
        (self.folder / "loaded").write_text(" ".join([recognition.size, *recognition.terms]))
        yield from self._while_slow(Progress("Loading the speech model"))

    def listen(self, rate, channels, stopping, lead):
        return _Dictation(self.folder, rate, stopping)

    def take_notice(self):
        return "Speech is recognised on the CPU." if (self.folder / "gpu-full").exists() else ""

    def require_audio(self, path):
        if not path.read_text():
            raise InputError(f"{path.name} is empty")

    def transcribe(self, path):
        for phrase in filter(None, path.read_text().split(PAUSE)):
            yield phrase
            yield from self._while_slow(Progress("Transcribing", 1, 2), "long")

    def _while_slow(self, progress, name="slow"):
        while (self.folder / name).exists():
            yield progress
            time.sleep(0.02)


class _Dictation:
    """Its process dies on hearing "CRASH", and once for each time that `die` is put there."""

    lead = ()

    def __init__(self, folder, rate, stopping):
        self.folder, self.rate, self.stopping = folder, rate, stopping
        self.heard = ""
        self.frames = self.written_seconds = 0

    def feed(self, samples):
        for sample in samples[:, -1].tolist():
            self.frames += 1
            self.heard += chr(round(sample * _FULL_SCALE)) if sample > 2 * _HISS else ""
            if "CRASH" in self.heard:
                os._exit(7)
            if self.heard.endswith(PAUSE):
                phrase, self.heard = self.heard[:-1], ""
                self.written_seconds = self.frames / self.rate
                yield phrase
        if self.heard and (self.folder / "die").exists():
            (self.folder / "die").unlink()
            os._exit(7)
        while "Endless" in self.heard and not self.stopping():
            time.sleep(0.01)

    def finish(self):
        if self.heard:
            yield self.heard


def recording(folder):
    def make_recorder():
        if (folder / "no-portaudio").exists():
            import ctypes.util

            ctypes.util.find_library = lambda name: None
            return microphone.Recorder()
        return microphone.Recorder(FakeAudio(folder))

    # On a busy computer the fake's thread can fall silent for longer than any device.
    microphone.FIRST_SOUND_SECONDS = microphone.NEXT_SOUND_SECONDS = 60
    return Recording(make_recorder)


def recogniser(folder, stopping):
    return Recogniser(stopping, FakeModels(folder))
