import codecs

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from ui.textfile import read_text_file

Button = QMessageBox.StandardButton


class Dialogs:
    """Answers in place of the user, and keeps what was said."""

    path = ""
    answer = Button.Cancel

    def __init__(self):
        self.said = []

    def choose(self, *arguments):
        return str(self.path), ""

    def ask(self, box):
        self.said.append(box.text())
        return self.answer


@pytest.fixture(autouse=True)
def dialogs(monkeypatch, tmp_path):
    dialogs = Dialogs()
    dialogs.path = tmp_path / "note.txt"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", dialogs.choose)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", dialogs.choose)
    monkeypatch.setattr(QMessageBox, "exec", lambda box: dialogs.ask(box))
    return dialogs


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_file_is_saved_as_it_came(writer, dialogs, mark, codec, line_end):
    text = f"café\u00a0“x”{line_end}{line_end}\tend"
    dialogs.path.write_bytes(mark + text.encode(codec))
    writer.press("Ctrl+O", "A", "Return", "Ctrl+S")
    assert dialogs.path.read_bytes() == mark + f"a{line_end}{text}".encode(codec)
    assert not writer.window.isWindowModified()


def test_mixed_line_ends_stay_with_their_lines(writer, dialogs):
    stored = "a\r\nb\nc\r\nd\u2029e\u2028f\r".encode()
    dialogs.path.write_bytes(stored)
    writer.press("Ctrl+O", "X", "Return", "Ctrl+S")
    assert dialogs.path.read_bytes() == b"x\r\n" + stored


def test_an_empty_file_opens(dialogs):
    dialogs.path.touch()
    assert read_text_file(dialogs.path).text == ""


def test_a_character_that_the_encoding_lacks_needs_leave_to_use_utf_8(writer, dialogs):
    dialogs.path.write_bytes(b"caf\xe9")
    writer.press("Ctrl+O")
    writer.paste("😀")
    writer.press("Ctrl+S")
    assert dialogs.path.read_bytes() == b"caf\xe9"
    dialogs.answer = Button.Save
    writer.press("Ctrl+S")
    assert dialogs.path.read_bytes() == "😀café".encode()


@pytest.mark.parametrize("shortcut", ["Ctrl+N", "Ctrl+O", "Ctrl+Q"])
def test_unsaved_text_is_not_discarded_unasked(writer, dialogs, shortcut):
    writer.type("draft")
    writer.press(shortcut)
    assert dialogs.said == ["Save the changes to “Untitled”?"]
    assert writer.text == "draft"
    assert writer.window.isVisible()


def test_closing_saves_on_request_and_a_failed_save_keeps_the_window(writer, dialogs, tmp_path):
    writer.type("draft")
    dialogs.answer, dialogs.path = Button.Save, tmp_path / "folder" / "note.txt"
    assert not writer.window.close()
    assert "Cannot write" in dialogs.said[-1]
    dialogs.path.parent.mkdir()
    assert writer.window.close()
    assert dialogs.path.read_text() == "draft"


def test_a_binary_file_is_refused_and_the_text_stays(writer, dialogs):
    dialogs.path.write_bytes(b"%PDF-1.7")
    dialogs.answer = Button.Discard
    writer.type("draft")
    writer.press("Ctrl+O")
    assert "PDF" in dialogs.said[-1]
    assert writer.text == "draft"


def test_opening_a_file_ends_the_review(writer, dialogs):
    dialogs.path.write_text("thx")
    dialogs.answer = Button.Discard
    writer.rewrite("thx")
    writer.press("Ctrl+O")
    assert (writer.cards, writer.highlighted) == ([], "")
    assert writer.window.windowTitle().startswith("note.txt")
