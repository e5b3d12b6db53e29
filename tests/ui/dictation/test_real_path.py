"""Synthesised speech, through an ALSA file device, PortAudio and Whisper, into the window."""

import ctypes.util
import os
import sys
import threading
import time
from contextlib import suppress

import numpy as np
import pytest

from assistant.speech.options import Microphone
from tests.speech.voice import save, silence, speak, words
from tests.ui.dictation.speaker import Speaker

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not ctypes.util.find_library("portaudio"),
    reason="needs ALSA and PortAudio",
)

RATE, CHANNELS = 44_100, 2
FRAME_BYTES = 2 * CHANNELS
# This is all that ALSA is told of, so no real microphone can be opened.
# PortAudio aborts if there is no default.
ALSA = """
pcm.default {{ type null }}
pcm.virtual {{
    type plug
    slave {{
        pcm {{ type file; slave.pcm {{ type null }}; infile "{sound}"; file "{clock}"; format raw }}
        format S16_LE; rate {rate}; channels {channels}
    }}
}}
"""


@pytest.fixture
def virtual_microphone(tmp_path, monkeypatch):
    """The device has no clock, so a busy computer delays its sound and never drops any.

    It copies what it records into a pipe, which is read at the pace of speech.
    """
    sound, clock, config = (tmp_path / name for name in ("sound.raw", "clock", "alsa.conf"))
    first, last = (
        speak(text, RATE, CHANNELS) for text in ("Good morning.", "Thank you very much.")
    )
    samples = np.concatenate([first, silence(1.5, RATE, CHANNELS), last])
    with sound.open("wb") as file:
        file.write((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
        file.truncate(900 * RATE * FRAME_BYTES)
    os.mkfifo(clock)
    config.write_text(ALSA.format(sound=sound, clock=clock, rate=RATE, channels=CHANNELS))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    pipe, is_over = os.open(clock, os.O_RDWR | os.O_NONBLOCK), threading.Event()

    def tick():
        while not is_over.is_set():
            with suppress(BlockingIOError):
                os.read(pipe, RATE * FRAME_BYTES // 20)
            time.sleep(0.05)

    thread = threading.Thread(target=tick)
    thread.start()
    yield len(samples) / RATE
    is_over.set()
    thread.join()
    os.close(pipe)


def test_speech_reaches_the_caret_from_first_word_to_last(
    virtual_microphone, whisper_folder, launch, tmp_path
):
    writer = launch()
    writer.patience_seconds = 300
    speaker = Speaker(writer, tmp_path)
    speaker.prefer(model="base", microphone=Microphone("virtual", "ALSA"))
    writer.type("Before.After.")
    writer.press(*["Left"] * len("After."), "F9")
    take = speaker.controls.session.live

    writer.wait_until(lambda: "morning" in writer.text.lower() or not take.is_recording)
    assert speaker.is_listening, speaker.problem
    assert (take.opened.rate, take.opened.channels) == (RATE, CHANNELS)
    writer.wait_until(lambda: take.seconds >= virtual_microphone or not take.is_recording)
    speaker.stop()
    assert words(writer.text) == words("Before. Good morning. Thank you very much. After.")
    assert writer.text.startswith("Before. Good")
    assert "  " not in writer.text
    assert speaker.problem == ""

    writer.press("Ctrl+End")
    writer.window.files.open(save(tmp_path / "talk.flac", speak("Good morning.")))
    speaker.wait()
    assert words(writer.text)[-3:] == words("After. Good morning.")
