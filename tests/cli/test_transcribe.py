import json
from dataclasses import replace

import numpy as np
import pytest

from assistant.cli.main import main
from assistant.speech.options import SpeechSettings
from assistant.text.glossary import Glossary
from assistant.userdata.options import Options
from assistant.userdata.preferences import store
from assistant.userdata.preferences.settings import Settings
from tests.speech.voice import save, silence, speak, words


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def loaded(transcriber, monkeypatch):
    monkeypatch.setattr("assistant.speech.transcriber.Transcriber", lambda *_: transcriber)
    prefer(options=Options(device="cpu"))


@pytest.fixture
def offline(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def prefer(**changes):
    store.save(store.settings_path(), replace(Settings(), **changes), pytest.fail)


def test_words_are_saved_with_the_glossarys_spelling(loaded, tmp_path, capsys):
    prefer(options=Options(device="cpu", glossary=Glossary(("Kathryn",))))
    save(tmp_path / "a.m4a", speak("Please send the report to Katherine.", 44_100, 2), 44_100)
    assert main(["transcribe", "a.m4a", "-o", "a.txt", "--json"]) == 0
    out, err = capsys.readouterr()
    result = json.loads(out)
    assert (words(result["text"])[-2:], result["model"], err) == (["to", "kathryn"], "base", "")
    assert (tmp_path / "a.txt").read_text() == result["text"] + "\n"


def test_silence_prints_nothing(loaded, tmp_path, capsys):
    save(tmp_path / "a.wav", silence(2))
    assert main(["transcribe", "a.wav"]) == 0
    assert capsys.readouterr() == ("", "")


def test_a_file_cut_short_gives_its_words_and_spares_the_old_output(loaded, tmp_path, capsys):
    path = save(tmp_path / "a.wav", np.concatenate([speak("Thank you."), silence(4)]))
    path.write_bytes(path.read_bytes()[:60_000])
    (tmp_path / "a.txt").write_text("old")
    assert main(["transcribe", "a.wav", "-o", "a.txt"]) == 2
    out, err = capsys.readouterr()
    assert words(out) == ["thank", "you"]
    assert "cut short" in err
    assert (tmp_path / "a.txt").read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.wav"], "cannot read absent.wav"),
        (["."], "folder"),
        (["empty.mp3"], "empty.mp3 is empty"),
        (["a.wav", "--model", "huge"], "'huge'"),
        (["a.wav", "-o", "a.wav"], "plain text"),
        (["a.wav", "-o", "nowhere/a.txt"], "its folder is missing"),
        (["a.wav"], "whisper-tiny"),
        (["a.wav", "--model", "small"], "whisper-small"),
    ],
)
def test_one_line_names_the_cause(offline, arguments, cause, tmp_path, capsys):
    prefer(speech=SpeechSettings(model="tiny"))
    save(tmp_path / "a.wav", silence(1))
    (tmp_path / "empty.mp3").touch()
    assert main(["transcribe", *arguments]) == 2
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert cause in line
    assert not out
