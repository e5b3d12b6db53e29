import dataclasses
import doctest
import inspect
import io
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import inkshift
from assistant.cli.main import main
from assistant.userdata.options import Options
from assistant.userdata.preferences import store
from assistant.userdata.preferences.settings import Settings
from tests.paths import ROOT
from tests.speech.voice import save, silence, speak


@pytest.fixture(scope="module", autouse=True)
def unload_afterwards():
    yield
    inkshift._engine.cache_clear()
    inkshift._transcriber.cache_clear()


@pytest.fixture(autouse=True)
def preferences(home, tmp_path, monkeypatch):
    options = Options(model="quick", candidates=2, device="cpu")
    store.save(store.settings_path(), Settings(options), pytest.fail)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "Zoë’s modèles"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    save(tmp_path / "quiet.wav", silence(1))
    return tmp_path / "Zoë’s modèles"


def printed(capsys, *arguments):
    capsys.readouterr()
    assert main(arguments) == 0
    return json.loads(capsys.readouterr().out)


def test_the_examples_in_the_docs(installed, whisper_folder, tmp_path):
    save(tmp_path / "memo.m4a", speak("Thank you for the report."))
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "reference" / "python.md"),
        module_relative=False,
        optionflags=doctest.ELLIPSIS,
        encoding="utf-8",
    )
    assert tried > 10
    assert not failed


def test_results_are_frozen_and_match_the_commands(installed, whisper_folder, capsys, monkeypatch):
    result = inkshift.rewrite("cant come tmrw", style="diplomatic")
    command = "rewrite", "--text", "cant come tmrw", "--style", "diplomatic", "--json"
    assert result.to_json() == printed(capsys, *command)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.segments[0].candidates[0].text = ""

    for request in ({"text": "Hello."}, {"text": "I cannot come.", "source": "cant come"}):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(request).encode())))
        assert inkshift.score(**request).to_json() == printed(capsys, "score", "--jsonl")

    quiet = save(Path("quiet.wav"), silence(1))
    assert inkshift.transcribe(quiet).to_json() == printed(
        capsys, "transcribe", "quiet.wav", "--json"
    )


def test_every_way_in_leaves_quoted_mail_and_maths_alone(installed, capsys, monkeypatch):
    theirs = "\n\nOn 04/03/2025 09:12, Jo wrote:\n> can u check it pls\n"
    text = f"thx, i think u = v + at is right{theirs}"
    output = inkshift.rewrite(text).output
    assert output.endswith(theirs)
    assert "u = v + at" in output
    assert "thx" not in output
    assert printed(capsys, "rewrite", "--text", text, "--json")["output"] == output
    for flags, piped in ((["-", "--json"], text), (["--jsonl"], json.dumps({"text": text}))):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        assert printed(capsys, "rewrite", *flags)["output"] == output


def test_models_stay_loaded_and_threads_take_turns(installed, whisper_folder, monkeypatch):
    inkshift.rewrite("thx a lot")
    inkshift.transcribe(quiet := save(Path("quiet.wav"), silence(1)))
    for loader in ("OnnxRuntime", "Formality", "Verifier"):
        monkeypatch.setattr(f"assistant.rewriting.engine.{loader}", None)
    monkeypatch.setattr("assistant.speech.transcriber.Transcriber", None)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(inkshift.rewrite, ["see u at 5", "gimme the 12 keys"])
    assert "you at 5" in first.output
    assert "me the 12 keys" in second.output
    assert inkshift.transcribe(quiet).text == ""


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: inkshift.rewrite(None), "text must be str, not NoneType"),
        (lambda: inkshift.rewrite(" "), "empty"),
        (lambda: inkshift.rewrite("hi", style="nope"), "unknown style 'nope'"),
        (lambda: inkshift.rewrite("hi", model="huge"), "unknown model 'huge'"),
        (lambda: inkshift.rewrite("hi", candidates=0), "1 to 10"),
        (lambda: inkshift.rewrite("hi", candidates="2"), "candidates must be int"),
        (lambda: inkshift.score("hi", source=""), "empty"),
        (lambda: inkshift.transcribe(b"RIFF"), "not bytes"),
        (lambda: inkshift.transcribe("absent.wav"), "cannot read absent.wav"),
        (lambda: inkshift.transcribe("quiet.wav", model="huge"), "unknown speech model"),
        (lambda: inkshift.rewrite("hi"), "inkshift models download quick entailment"),
        (lambda: inkshift.score("hi", source="hey"), "inkshift models download entailment"),
        (lambda: inkshift.transcribe("quiet.wav"), "inkshift models download whisper-base"),
    ],
)
def test_one_kind_of_error_names_the_cause_and_nothing_is_fetched(call, cause, no_models):
    with pytest.raises(inkshift.InkshiftError, match=cause):
        call()
    assert not no_models.exists()


def test_a_download_that_fails_says_why(no_models, capfd):
    with pytest.raises(inkshift.InkshiftError, match="HF_HUB_OFFLINE"):
        inkshift.rewrite("hi", download=True)
    assert capfd.readouterr().out == ""


def test_a_script_with_no_main_guard_can_download(whisper_folder, no_models, tmp_path):
    snapshots = tmp_path / "hub" / "models--openai--whisper-base" / "snapshots"
    snapshots.mkdir(parents=True)
    (snapshots / "main").symlink_to(whisper_folder.with_name("source"), target_is_directory=True)
    script = tmp_path / "script.py"
    call = "inkshift.transcribe('quiet.wav', model='base', download=True)"
    script.write_text(f"import inkshift\nprint({call})")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True)
    assert done.stdout.splitlines() == [b"Transcript(text='', seconds=1.0, model='base')"]
    assert b"Converting whisper-base" in done.stderr


def test_what_earlier_releases_promised():
    """Add to this. Never take from it."""
    for name, first, options in (
        ("rewrite", "text", {"style": None, "model": None, "candidates": None, "download": False}),
        ("score", "text", {"source": None, "download": False}),
        ("transcribe", "audio", {"model": None, "download": False}),
    ):
        positional, *others = inspect.signature(getattr(inkshift, name)).parameters.values()
        assert positional.name == first
        assert all(other.kind is other.KEYWORD_ONLY for other in others)
        assert {other.name: other.default for other in others}.items() >= options.items()
    for name, fields in {
        "Result": "output warnings segments",
        "SegmentResult": "start end source output warnings candidates",
        "Candidate": "text formality style preservation overall warnings",
        "Notice": "kind message",
        "Score": "formality preservation",
        "Transcript": "text seconds model",
    }.items():
        held = {field.name for field in dataclasses.fields(getattr(inkshift, name))}
        assert held >= set(fields.split())
