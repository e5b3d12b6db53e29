"""Unsaved text after a crash, and a second launch."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from assistant.errors import InkshiftError
from assistant.text.documents.opening import open_document
from assistant.userdata.drafts.store import Draft, DraftStore
from tests.paths import ROOT
from tests.text.documents.word_files import word_file
from ui.instance import Instance

# The real program, with a typist who never pauses.
PROGRAM = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
import ui.application, ui.scoring.live, ui.window
from ui.documents.open_file import OpenFile

def start_typing(window, event):
    typist = QTimer(window, interval=20)
    typist.timeout.connect(lambda: window.editor.insertPlainText("a"))
    typist.start()

ui.window.Window.showEvent = start_typing
ui.scoring.live.LiveScores.rescore = lambda live: None
sys.exit(ui.application.run(OpenFile.read(Path(sys.argv[1]))))
"""


@pytest.fixture
def start(qapp):
    def start(file):
        # The file is named as a terminal would name it, from its own folder.
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-c", PROGRAM, file.name]
        process = running.enter_context(subprocess.Popen(command, cwd=file.parent, env=environment))
        running.callback(process.kill)
        return process

    with ExitStack() as running:
        yield start


def drafts(home):
    return [json.loads(path.read_text())["text"] for path in home.glob("drafts/*.json")]


def kill_while_typing(process, home):
    """After two drafts, which shows that steady typing does not put them off."""
    seen = set()
    while len(seen) < 2:
        assert process.poll() is None
        seen.update(drafts(home))
        time.sleep(0.05)
    process.kill()
    process.wait()
    stale = Path(json.loads((home / "window.address").read_text())["socket"])
    with closing(Instance(home)) as instance:
        assert instance.claim_or_hand_over(None)
    assert not stale.exists()
    return max(seen, key=len)


def test_text_is_back_after_a_kill_with_its_encoding_though_the_file_is_gone(
    start, launch, home, dialogs
):
    dialogs.path.write_bytes(b"caf\xe9\r\n")
    kept = kill_while_typing(start(dialogs.path), home)
    dialogs.path.unlink()
    writer = launch()
    assert writer.text.endswith(kept)
    assert writer.window.isWindowModified()
    assert "Your unsaved text is back" in writer.window.notice.banner.text()
    writer.press("Ctrl+S")
    assert dialogs.path.read_bytes() == b"a" * (len(writer.text) - 5) + b"caf\xe9\r\n"
    assert (list((home / "drafts").iterdir()), writer.window.notice.isVisible()) == ([], False)


def test_a_word_file_is_back_after_a_kill_though_the_file_has_changed(
    start, launch, home, dialogs, tmp_path
):
    file = tmp_path / "letter.docx"
    file.write_bytes(word_file("one", "two"))
    kill_while_typing(start(file), home)
    file.write_bytes(word_file("something else"))
    writer = launch(file)
    dialogs.answer = "Overwrite"
    writer.press("Ctrl+S")
    assert "Another program has changed" in dialogs.said[0]
    saved = open_document(file)
    assert (saved.is_word, saved.text.lstrip("a")) == (True, "one\n\ntwo")


def wordings(home):
    rows = [json.loads(path.read_text()) for path in home.glob("drafts/*.json")]
    return [text for row in rows for _, _, text in row["wordings"]]


def test_work_on_the_result_comes_back_though_the_text_was_saved(launch, home, dialogs):
    dialogs.path.write_text("😀 thx. see u. cant go.", "utf-8")
    writer = launch(dialogs.path)
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+J", "F8", "F2", "Left")
    writer.type(" at 2")
    writer.press("Ctrl+End")
    writer.type(" Bye.")
    own = ["😀 thx.", "See you at 2.", " Bye."]
    writer.wait_until(lambda: wordings(home) == own)
    dialogs.answer = "Save Without It"
    writer.press("Ctrl+S")
    writer.wait_until(lambda: wordings(home) == own)

    again = launch()
    assert (again.text, again.result) == (writer.text, "😀 thx. See you at 2. cant go. Bye.")
    again.press("Ctrl+Return")
    again.wait_for()
    assert again.result == "😀 thx. See you at 2. I cannot go. Bye."
    again.press("Ctrl+Shift+R")
    again.wait_until(lambda: (drafts(home), wordings(home)) == ([again.text], []))


@pytest.mark.parametrize(("answer", "shown"), [("Cancel", "draft"), ("Discard", "file")])
def test_a_file_named_at_launch_does_not_destroy_a_draft(launch, dialogs, home, answer, shown):
    DraftStore().write(Draft("draft"))
    dialogs.path.write_text("file")
    dialogs.answer = answer
    assert launch(dialogs.path).text == shown
    assert drafts(home) == (["draft"] if answer == "Cancel" else [])


@pytest.mark.parametrize("keys", ["Ctrl+Q", "Ctrl+N", "Ctrl+Z"])
def test_text_that_is_given_up_leaves_no_draft(writer, dialogs, home, keys):
    writer.type("draft")
    writer.wait_until(lambda: drafts(home) == ["draft"])
    dialogs.answer = "Discard"
    writer.press(keys)
    writer.wait_until(lambda: not list((home / "drafts").iterdir()))


def test_a_draft_that_cannot_be_written_is_told_of_until_it_can(writer, home):
    home.mkdir(exist_ok=True)
    (home / "drafts").touch()
    writer.type("draft")
    writer.wait_until(lambda: "would not survive a crash" in writer.window.notice.banner.text())
    (home / "drafts").unlink()
    writer.type("s")
    writer.wait_until(lambda: drafts(home) == ["drafts"] and not writer.window.notice.isVisible())


def test_a_second_launch_opens_its_file_in_the_running_window(
    start, launch, monkeypatch, tmp_path, dialogs
):
    home = tmp_path / ("long" * 50)
    home.mkdir()
    for name in ("INKSHIFT_HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(home))
    dialogs.path.write_text("handed over")
    writer = launch()
    with closing(Instance(home)) as instance:
        assert instance.claim_or_hand_over(None)
        instance.called.connect(writer.window.answer_launch)
        if os.name != "nt":
            socket = Path(json.loads((home / "window.address").read_text())["socket"])
            assert not (socket.stat().st_mode | (home / "window.address").stat().st_mode) & 0o077
        second = start(dialogs.path)
        writer.wait_until(lambda: second.poll() == 0 and writer.text == "handed over")


def test_each_data_folder_has_its_own_window_and_a_hung_one_is_reported(qapp, tmp_path):
    with closing(Instance(tmp_path / "a")) as first, closing(Instance(tmp_path / "b")) as second:
        assert first.claim_or_hand_over(None)
        assert second.claim_or_hand_over(None)
        with pytest.raises(InkshiftError, match="does not answer"):
            Instance(tmp_path / "a", patience_seconds=0.2).claim_or_hand_over(None)
