import os
from dataclasses import replace

import pytest

from assistant.errors import StorageError
from assistant.speech.options import Microphone, SpeechSettings
from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.options import Options
from assistant.userdata.preferences.anywhere import AnywhereSettings
from assistant.userdata.preferences.settings import Settings, decode, encode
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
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


WHOLE = Settings(OPTIONS, frozenset(["choices"]), SPEECH, False, AnywhereSettings(enabled=True))


def with_options(**changes):
    return replace(WHOLE, options=replace(OPTIONS, **changes))


def with_speech(**changes):
    return replace(WHOLE, speech=replace(SPEECH, **changes))


@pytest.mark.parametrize(
    ("right", "wrong", "cause", "expected"),
    [
        ('"café"', '"café",', "is not valid JSON", WHOLE),
        ('"C++",', '"C++"', "is not valid JSON", WHOLE),
        ('"C++",', '"C++", // ours', "is not valid JSON", WHOLE),
        ('"version"', '"versoin"', "no setting “versoin”", WHOLE),
        (": 6", ": true", "“candidates” must be a whole number", with_options(candidates=4)),
        (": 6", ": 99", "1 to 10", with_options(candidates=4)),
        ('"uk"', '"nz"', "unknown spelling", with_options(spelling="auto")),
        ('"C++"', '"C++", 7', "each of “terms” must be text", WHOLE),
        ('"C++"', '"C++", ""', "cannot be empty", WHOLE),
        ('"C++"', '"C++", "c++"', "second entry for “c++”", WHOLE),
        ('"C++"', '"C++", "\\ud800"', "control characters", WHOLE),
        ('"new"', '"nwe"', "“new” in each", with_options(glossary=Glossary(GLOSSARY.terms))),
        ('"replacements": [', '"replacements": [{"old": "a", "new": "a"},', "itself", WHOLE),
        ('"small"', '"huge"', "unknown speech model", with_speech(model="auto")),
        ('"rewrite": true', '"rewrite": 1', "true or false", with_speech(rewrite=False)),
        ('"hold_to_talk"', '"hold"', "no setting “hold”", with_speech(hold_to_talk=False)),
        ('"host_api"', '"api"', "“host_api” in “microphone”", with_speech(microphone=None)),
        ("Ctrl+Shift+F8", "Ctrl+;", "end it with a letter", WHOLE),
        ("Ctrl+Shift+F8", "Shift+R", "every program needs it", WHOLE),
        ("Ctrl+Shift+F8", "Ctrl+V", "every program needs it", WHOLE),
        ("Ctrl+Shift+F8", "Shift+Ctrl+F9", "different shortcuts", WHOLE),
        ('"paused": false', '"paused": "yes"', "true or false", replace(WHOLE, paused=True)),
        ('"paused": false', '"pasued": true', "no setting", replace(WHOLE, paused=True)),
    ],
)
def test_a_fault_is_reported_and_costs_only_its_own_setting(path, right, wrong, cause, expected):
    content, reports = encode(WHOLE).replace(right.encode(), wrong.encode()), []
    path.write_bytes(content)
    assert load(path, reports.append) == expected
    assert cause in reports[0]
    assert path.read_bytes() == content


@pytest.mark.parametrize(("usual", "other"), [(": 6", ": 6.0"), (": 6", ': "6"'), ("uk", " uk ")])
def test_a_value_may_be_written_as_other_programs_write_it(usual, other):
    assert decode(encode(WHOLE).replace(usual.encode(), other.encode())) == (WHOLE, [])


def test_two_shortcuts_may_swap_their_keys(path):
    swapped = AnywhereSettings(rewrite_keys="Ctrl+Shift+F9", dictate_keys="Ctrl+Shift+F8")
    save(path, Settings(anywhere=swapped), pytest.fail)
    assert load(path, pytest.fail).anywhere == swapped


def test_no_slip_of_one_character_and_no_cut_turns_recording_on():
    content = encode(replace(WHOLE, paused=True))
    for at in range(len(content)):
        assert decode(content[:at] + content[at + 1 :])[0].paused
        cut, _ = decode(content[:at])
        assert cut.paused
        assert set(cut.options.glossary.replacements) <= set(GLOSSARY.replacements)


@pytest.mark.parametrize("content", [b"\x80\x81\0\0", b"[]", b"null", b"[" * 5000])
def test_a_file_that_holds_no_settings_pauses_recording_until_it_is_resumed(path, content):
    path.write_bytes(content)
    reports = []
    assert load(path, reports.append) == load(path, reports.append) == Settings(paused=True)
    assert "recording of choices is paused" in reports[0]
    save(path, Settings(), reports.append)
    assert not load(path, pytest.fail).paused


def test_a_read_only_file_is_not_replaced(path):
    save(path, WHOLE, pytest.fail)
    path.chmod(0o400)
    with pytest.raises(StorageError, match="read-only"):
        save(path, Settings(), pytest.fail)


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
