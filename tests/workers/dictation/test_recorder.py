import json

import pytest

from assistant.speech import microphone
from assistant.speech.microphone import MicrophoneError, Recorder
from assistant.speech.options import Microphone
from tests.workers.dictation.fakes import BUILT_IN, HEADSET, SPEAKERS, FakeAudio


@pytest.fixture
def connect(tmp_path):
    return lambda *devices: (tmp_path / "devices").write_text(json.dumps(devices))


@pytest.fixture
def recorder(tmp_path, connect):
    connect(SPEAKERS, BUILT_IN)
    recorder = Recorder(FakeAudio(tmp_path))
    assert recorder.microphones() == [Microphone("Built-in", "ALSA")]
    yield recorder
    recorder.close()


@pytest.mark.parametrize(
    ("most", "only", "channels"), [(1, 1, 1), (4, 4, 4), (32, 2, 2), (2, 1, 1), (18, 18, 18)]
)
def test_a_device_records_at_its_own_rate_with_channels_that_it_accepts(
    recorder, connect, most, only, channels
):
    connect({"name": "Desk", "default_samplerate": 96e3, "max_input_channels": most, "only": only})
    opened = recorder.start(None)
    assert (opened.rate, opened.channels) == (96_000, channels)


def test_a_device_is_found_by_name_when_its_number_changes(recorder, connect):
    wanted = Microphone(HEADSET["name"], "ALSA")
    for devices in ((HEADSET, BUILT_IN), (SPEAKERS, HEADSET, BUILT_IN)):
        connect(*devices)
        opened = recorder.start(wanted)
        assert (opened.microphone, opened.is_substitute) == (wanted, False)
    assert recorder.start(Microphone(HEADSET["name"], "JACK")).is_substitute


def test_listing_does_not_restart_portaudio_under_a_recording(recorder, connect):
    recorder.start(None)
    connect(HEADSET, BUILT_IN)
    assert len(recorder.microphones()) == 1
    recorder.close()
    assert len(recorder.microphones()) == 2


def test_a_device_that_never_sends_is_given_up(recorder, tmp_path, monkeypatch):
    monkeypatch.setattr(microphone, "FIRST_SOUND_SECONDS", 0.08)
    (tmp_path / "stall").touch()
    recorder.start(None)
    assert recorder.collect() is None
    with pytest.raises(MicrophoneError, match="no sound is coming from “Built-in”"):
        recorder.collect()
