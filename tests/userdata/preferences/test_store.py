import os

import pytest

from assistant.errors import StorageError
from assistant.speech.options import Microphone, SpeechSettings
from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.options import Options
from assistant.userdata.preferences.anywhere import AnywhereSettings
from assistant.userdata.preferences.settings import Settings
from assistant.userdata.preferences.store import load, save, settings_path, stored_options
from tests.paths import FIXTURES

FIXTURE = FIXTURES / "settings_v1.json"
GLOSSARY = Glossary(("C++", "café"), (Replacement("customer", "client"),))
OPTIONS = Options(model="quick", candidates=6, spelling="uk", device="cpu", glossary=GLOSSARY)
SPEECH = SpeechSettings("small", Microphone("USB Headset", "ALSA"), hold_to_talk=True, rewrite=True)


@pytest.fixture
def path(home):
    home.mkdir()
    return settings_path()


def test_no_file_gives_the_defaults_and_makes_none(home):
    assert stored_options(pytest.fail) == Options()
    assert not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(path, encoding):
    path.write_bytes(FIXTURE.read_text("utf-8").encode(encoding))
    assert stored_options(pytest.fail) == OPTIONS


def test_version_2_adds_the_speech_settings():
    assert load(FIXTURE, pytest.fail).speech == SpeechSettings()
    settings = load(FIXTURE.with_stem("settings_v2"), pytest.fail)
    assert settings == Settings(OPTIONS, frozenset(["choices"]), SPEECH)


def test_version_3_adds_working_anywhere_which_older_files_leave_off(path):
    assert not load(FIXTURE.with_stem("settings_v2"), pytest.fail).anywhere.enabled
    settings = load(FIXTURE.with_stem("settings_v3"), pytest.fail)
    anywhere = AnywhereSettings(True, False, "Ctrl+Alt+R", "")
    assert settings == Settings(OPTIONS, frozenset(["choices"]), SPEECH, False, anywhere)
    save(path, settings, pytest.fail)
    assert load(path, pytest.fail) == settings


@pytest.mark.parametrize("speech", [SpeechSettings(), SPEECH])
def test_what_is_saved_comes_back(speech):
    settings = Settings(OPTIONS, frozenset(["choices"]), speech, paused=speech.rewrite)
    save(settings_path(), settings, pytest.fail)
    assert load(settings_path(), pytest.fail) == settings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1 is not valid JSON"),
        (b'{"version": 1,\n"terms": ["a"', "line 2"),
        (b"\x80\x81\x82\x83", "not JSON"),
        (b"[]", "must be an object"),
        (b"{}", "“version” must be a whole number"),
        (b'{"version": 1, "candidates": true}', "“candidates” must be a whole number"),
        (b'{"version": 1, "candidates": 99}', "1 to 10"),
        (b'{"version": 1, "spelling": "nz"}', "unknown spelling"),
        (b'{"version": 1, "terms": "Acme"}', "“terms” must be a list"),
        (b'{"version": 1, "terms": ["\\ud800"]}', "control characters"),
        (b'{"version": 1, "term": ["Acme"]}', "no setting “term”"),
        (b'{"version": 1, "replacements": [{"old": "a"}]}', "“new” must be text"),
        (b'{"version": 2, "speech": {"model": "huge"}}', "unknown speech model"),
        (b'{"version": 2, "speech": {"rewrite": 1}}', "must be true or false"),
        (b'{"version": 2, "speech": {"hold": true}}', "no speech setting “hold”"),
        (b'{"version": 2, "speech": {"microphone": {"name": "A"}}}', "“host_api” must be text"),
        (b'{"version": 3, "anywhere": {"on": true}}', "no anywhere setting “on”"),
        (b'{"version": 3, "anywhere": {"rewrite_keys": "Ctrl+;"}}', "end it with a letter"),
        (b'{"version": 3, "anywhere": {"rewrite_keys": "Shift+R"}}', "every program needs it"),
        (b'{"version": 3, "anywhere": {"rewrite_keys": "Ctrl+V"}}', "every program needs it"),
        (b'{"version": 3, "anywhere": {"rewrite_keys": "Shift+Ctrl+F9"}}', "different shortcuts"),
    ],
)
def test_a_damaged_file_is_set_aside_and_reported(path, content, cause):
    path.write_bytes(content)
    reports = []
    assert stored_options(reports.append) == Options()
    (aside,) = path.parent.iterdir()
    assert (aside.name, aside.read_bytes()) == ("settings.damaged-1.json", content)
    assert cause in reports[0]
    assert str(aside) in reports[0]


def test_saving_overwrites_neither_a_damaged_file_nor_one_set_aside(path):
    reports = []
    for content in ("first", "second"):
        path.write_text(content)
        save(path, Settings(OPTIONS), reports.append)
    assert [file.read_text() for file in sorted(path.parent.glob("*damaged*"))] == [
        "first",
        "second",
    ]
    assert len(reports) == 2


def test_a_newer_file_is_refused_and_left(path):
    content = '{"version": 99, "voice": "low"}'
    path.write_text(content)
    with pytest.raises(StorageError, match="newer Inkshift"):
        stored_options(pytest.fail)
    with pytest.raises(StorageError, match="newer Inkshift"):
        save(path, Settings(), pytest.fail)
    assert path.read_text() == content


def test_a_failed_save_leaves_the_old_settings(path, monkeypatch):
    save(path, Settings(OPTIONS), pytest.fail)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space"):
        save(path, Settings(), pytest.fail)
    assert stored_options(pytest.fail) == OPTIONS
