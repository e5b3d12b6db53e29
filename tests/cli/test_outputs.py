"""No command's output replaces a file of another kind, or one that is read-only."""

import os
import wave

import pytest

from assistant.cli.main import main
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from tests.text.documents.word_files import word_file

COMMANDS = {
    "choices export": ".jsonl",
    "styles export formal": ".inkstyle",
    "eval pairs.csv -o": ".html",
    "transcribe a.wav -o": ".txt",
    "rewrite --text thx -o": ".txt",
}
THESIS = word_file("Chapter one")


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text("source,target\nthx a lot,Thank you.\n")
    with wave.open("a.wav", "wb") as sound:
        sound.setparams((1, 2, 16_000, 0, "NONE", ""))
        sound.writeframes(bytes(32_000))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("name", "content"),
    [("thesis.docx", THESIS), ("thesis", THESIS), ("thesis.tex", b"\\chapter{One}")],
    ids=["word", "unnamed word", "latex"],
)
def test_a_thesis_is_left_alone(command, name, content, tmp_path, capsys):
    (tmp_path / name).write_bytes(content)
    assert main([*command.split(), name]) == 2
    assert name in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == content


@pytest.mark.parametrize(("command", "suffix"), COMMANDS.items())
def test_a_read_only_file_is_left_alone(command, suffix, tmp_path, capsys):
    path = tmp_path / f"out{suffix}"
    path.touch(0o444)
    assert main([*command.split(), path.name]) == 2
    assert "read-only" in capsys.readouterr().err
    assert path.read_bytes() == b""


@pytest.mark.parametrize("command", ["choices export", "styles export formal"])
def test_an_export_is_private_and_replaces_an_earlier_one_of_any_name(command, tmp_path, home):
    ChoiceStore().add(Choice("formal", "thx", "Thank you."))
    assert main([*command.split(), "backup"]) == main([*command.split(), "backup"]) == 0
    if os.name == "posix":
        assert [each.stat().st_mode & 0o077 for each in (tmp_path / "backup", home)] == [0, 0]
