import json
import os
import subprocess
import time

import psutil
import pytest

from assistant.userdata.choices.store import ChoiceStore
from tests.installed.user import ROOT, STYLES
from tests.speech.voice import save, speak, words

TEXT = "cant make it tmrw, tell Priya its $4,200"

bundles_only = pytest.mark.skipif(
    not os.environ.get("INKSHIFT_PROGRAM"), reason="slow, and only freezing could break it"
)


def wait_for(condition, window):
    deadline = time.monotonic() + 600
    while not (found := condition()):
        assert window.poll() is None, "the window has closed"
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


def test_every_style_is_there_and_they_all_blend(user):
    listed = {row["name"]: row["base"] for row in json.loads(user.run("styles", "list", "--json"))}
    assert sorted(listed) == STYLES
    for name, bases in listed.items():
        adapters = (ROOT / "resources" / "styles" / name).glob("*.safetensors")
        assert {*bases, "profile"} == {path.stem for path in adapters}

    blend = ",".join(f"{name}:{0.9 if name == 'formal' else 0.01}" for name in STYLES)
    output = user.run("rewrite", "--style", blend, "--text", TEXT)
    assert all(part in output for part in ("tomorrow", "Priya", "$4,200"))


def test_a_recording_is_transcribed(user, whisper_folder):
    save(user.folder / "mémo 1.m4a", speak("Please send the report today."))
    printed = user.run("transcribe", "mémo 1.m4a", "--model", "base")
    assert words(printed)[-3:] == ["the", "report", "today"]


def test_the_window_rewrites_and_saves_a_file_and_leaves_no_process(user, display):
    def xdotool(*arguments):
        environment = os.environ | {"DISPLAY": display}
        done = subprocess.run(["xdotool", *arguments], env=environment, capture_output=True)
        return done.stdout.split()

    def replace_the_text():
        xdotool("key", "ctrl+shift+r")
        return b"*" in b"".join(xdotool("getwindowname", found[0]))

    note = user.folder / "Zoë’s note.txt"
    note.write_text(TEXT, "utf-8")
    user.environment["DISPLAY"] = display
    with user.start(note.name) as window:
        try:
            found = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "note"), window)
            xdotool("windowfocus", "--sync", found[0], "sleep", "1", "key", "ctrl+Return")
            wait_for(replace_the_text, window)
            xdotool("key", "ctrl+s")
            wait_for(lambda: note.read_text("utf-8") != TEXT, window)
            workers = psutil.Process(window.pid).children(recursive=True)
            xdotool("key", "ctrl+q")
            assert window.wait(60) == 0
        finally:
            window.kill()
    assert len(workers) >= 2
    _, left = psutil.wait_procs(workers, timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
    (choice,) = ChoiceStore(user.home / "inkshift.sqlite3").all()
    assert choice.chosen == note.read_text("utf-8")
    assert "tomorrow" in choice.chosen


@bundles_only
def test_doctor_finds_the_libraries(user):
    user.environment["INKSHIFT_MODELS"] = str(user.folder / "none")
    report = user.run("doctor")
    assert "onnxruntime" in report
    assert "PortAudio is missing" not in report


@bundles_only
def test_a_first_use_converts_the_models(user, whisper_folder):
    sources = [user.models / name / "source" for name in ("quick", "entailment", "whisper-base")]
    user.environment["INKSHIFT_MODELS"] = str(user.folder / "modèles à moi")
    for source in sources:
        user.run("models", "import", source)
    assert "tomorrow" in user.run("rewrite", "--text", TEXT)


@bundles_only
def test_a_style_is_trained_from_a_spreadsheet(user):
    from openpyxl import Workbook

    from tests.training.creation.made_up import PAIRS

    book = Workbook()
    for row in (("source", "target"), *PAIRS[:10]):
        book.active.append(row)
    book.save(user.folder / "pairs.xlsx")
    made = json.loads(user.run("styles", "create", "Pirate", "--pairs", "pairs.xlsx", "--json"))
    assert made["loss_after"] < made["loss_before"]
    assert (user.home / "styles" / "Pirate" / "quick.safetensors").is_file()


@bundles_only
def test_an_evaluation_draws_its_report(user):
    pairs = ROOT / "resources" / "corpus" / "formal" / "test.jsonl"
    user.run("eval", pairs, "--style", "formal", "--limit", "2", "--report", "report.html")
    assert "data:image/svg+xml" in (user.folder / "report.html").read_text("utf-8")
