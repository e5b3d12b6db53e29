import codecs
import os
from io import BytesIO
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from assistant.text.documents.opening import open_document
from tests.text.documents.word_files import shorthand, word_file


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
    text = f"the café is\u00a0“very” good{line_end}{line_end}\tend"
    dialogs.path.write_bytes(mark + text.encode(codec))
    writer.press("Ctrl+O", "A", "Return", "Ctrl+S")
    assert dialogs.path.read_bytes() == mark + f"a{line_end}{text}".encode(codec)
    assert not writer.window.isWindowModified()


def test_mixed_line_ends_stay_with_their_lines(writer, dialogs):
    stored = "a\r\nb\nc\r\nd\u2029e\u2028f\r".encode()
    dialogs.path.write_bytes(stored)
    writer.press("Ctrl+O", "X", "Return", "Ctrl+S")
    assert dialogs.path.read_bytes() == b"x\r\n" + stored


def test_an_empty_file_opens(launch, dialogs):
    dialogs.path.touch()
    assert launch(dialogs.path).window.windowTitle().startswith("note.txt")


def test_a_character_that_the_encoding_lacks_needs_leave_to_use_utf_8(writer, dialogs):
    dialogs.path.write_bytes(b"caf\xe9")
    writer.press("Ctrl+O")
    writer.paste("😀")
    writer.press("Ctrl+S")
    assert dialogs.path.read_bytes() == b"caf\xe9"
    dialogs.answer = "Save"
    writer.press("Ctrl+S")
    assert dialogs.path.read_bytes() == "😀café".encode()


@pytest.mark.parametrize("shortcut", ["Ctrl+N", "Ctrl+O", "Ctrl+Q"])
def test_unsaved_text_is_not_discarded_unasked(writer, dialogs, shortcut):
    dialogs.path.touch()
    writer.type("draft")
    writer.press(shortcut)
    assert dialogs.said == ["Save the changes to “Untitled”?"]
    assert writer.text == "draft"
    assert writer.window.isVisible()


def test_closing_saves_on_request_and_a_failed_save_keeps_the_window(writer, dialogs, tmp_path):
    writer.type("draft")
    dialogs.answer, dialogs.path = "Save", tmp_path / "folder" / "note.txt"
    assert not writer.window.close()
    assert "Cannot write" in dialogs.said[-1]
    dialogs.path.parent.mkdir()
    assert writer.window.close()
    assert dialogs.path.read_text() == "draft"


def test_a_binary_file_is_refused_and_the_text_stays(writer, dialogs):
    dialogs.path.write_bytes(b"%PDF-1.7")
    dialogs.answer = "Discard"
    writer.type("draft")
    writer.press("Ctrl+O")
    assert "PDF" in dialogs.said[-1]
    assert writer.text == "draft"


def test_opening_a_file_ends_the_review(writer, dialogs):
    dialogs.path.write_text("thx")
    dialogs.answer = "Discard"
    writer.rewrite("thx")
    writer.press("Ctrl+O")
    assert (writer.result, writer.highlighted) == (None, "")
    assert writer.window.windowTitle().startswith("note.txt")


def test_new_and_save_as(writer, dialogs, tmp_path):
    writer.type("one")
    writer.press("Ctrl+S")
    dialogs.path = tmp_path / "copy.md"
    writer.type(" two")
    writer.press("Ctrl+Shift+S")
    assert writer.window.windowTitle().startswith("copy.md")
    writer.press("Ctrl+N", "Ctrl+Z")
    assert (writer.text, dialogs.said) == ("", [])
    assert ((tmp_path / "note.txt").read_text(), dialogs.path.read_text()) == ("one", "one two")


@pytest.mark.parametrize(
    ("answer", "here", "there"),
    [("Cancel", "sent", None), ("Overwrite", "amine", None), ("Save As…", "sent", "amine")],
)
def test_save_notices_a_change_by_another_program(launch, dialogs, tmp_path, answer, here, there):
    file, other = tmp_path / "shared.txt", dialogs.path
    file.write_text("mine")
    writer, status = launch(file), file.stat()
    file.write_text("sent")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    dialogs.answer = answer
    writer.press("A", "Ctrl+S")
    assert "Another program has changed “shared.txt”" in dialogs.said[0]
    assert (file.read_text(), other.read_text() if other.exists() else None) == (here, there)
    assert writer.window.isWindowModified() == (answer == "Cancel")


def test_a_file_that_was_touched_deleted_or_saved_here_is_saved_unasked(launch, dialogs):
    dialogs.path.write_text("x")
    writer = launch(dialogs.path)
    os.utime(dialogs.path, (1, 1))
    writer.press("A", "Ctrl+S", "B", "Ctrl+S")
    dialogs.path.unlink()
    writer.press("C", "Ctrl+S")
    assert (dialogs.path.read_text(), dialogs.said) == ("abcx", [])


def test_a_failed_save_leaves_the_file_whole(launch, dialogs, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    dialogs.path.write_text("old")
    writer = launch(dialogs.path)
    monkeypatch.setattr(os, "fsync", fail)
    writer.press("A", "Ctrl+S")
    assert "No space left" in dialogs.said[0]
    assert (dialogs.path.read_text(), writer.window.isWindowModified()) == ("old", True)


def recent(writer):
    entries = writer.window.commands.recent.actions()
    return [entry for entry in entries if entry.isVisible() and entry.statusTip()]


def test_recent_files_are_remembered_and_a_missing_one_is_forgotten(launch, dialogs, tmp_path):
    first, second = tmp_path / "R&D.txt", tmp_path / "gone.txt"
    for file in (first, second):
        file.write_text(file.name)
        launch(file).window.close()
    second.unlink()
    writer = launch()
    assert [entry.iconText().split()[0] for entry in recent(writer)] == ["gone.txt", "R&D.txt"]
    recent(writer)[0].trigger()
    assert "Cannot read" in dialogs.said[0]
    (entry,) = recent(writer)
    entry.trigger()
    assert writer.text == "R&D.txt"


def drop(target, data):
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    how = (actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(target, QDragEnterEvent(QPointF(40, 40), *how))
    event = QDropEvent(QPointF(40, 40), *how)
    QApplication.sendEvent(target, event)
    return event.dropAction()


@pytest.mark.parametrize("on_text", [True, False])
def test_a_dropped_file_opens_and_is_not_moved(writer, dialogs, on_text):
    dialogs.path.write_text("dropped")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(dialogs.path)])
    target = writer.editor.viewport() if on_text else writer.window
    assert drop(target, data) == Qt.DropAction.CopyAction
    writer.wait_until(lambda: writer.text == "dropped")


def test_dropped_text_is_inserted(writer):
    data = QMimeData()
    data.setText("words")
    drop(writer.editor.viewport(), data)
    assert writer.text == "words"


@pytest.mark.parametrize("tracked", [True, False])
def test_a_word_file_is_rewritten_and_saved_with_or_without_revisions(launch, tmp_path, tracked):
    file = tmp_path / "letter.docx"
    file.write_bytes(word_file("cant go.", "All is well."))
    writer = launch(file)
    if tracked:
        writer.window.commands.track_changes.trigger()
    writer.press("Ctrl+Return")
    writer.wait_for()
    assert len(writer.review.rewriting.review.options.outline) == 2
    writer.press("Ctrl+Shift+R", "Ctrl+S")
    assert open_document(file).text == "I cannot go.\n\nAll is well."
    with ZipFile(BytesIO(file.read_bytes())) as archive:
        assert (b"<w:del " in archive.read("word/document.xml")) == tracked


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_picture_goes_only_with_words_removed_by_hand(launch, tmp_path, by_hand):
    file = tmp_path / "letter.docx"
    file.write_bytes(word_file("We sold old ▣chairs today."))
    writer = launch(file)
    if by_hand:
        writer.press("Ctrl+A")
    else:
        writer.press("Ctrl+Return")
        writer.wait_for()
        writer.review.view.editor.setFocus()
        writer.press("Ctrl+A")
    writer.type("We sold today.")
    writer.press(*([] if by_hand else ["Ctrl+Shift+L"]), "Ctrl+S")
    assert open_document(file).text == "We sold today."
    assert ("▣" in shorthand(file.read_bytes())[0]) != by_hand


def test_a_picture_stays_when_the_result_is_copied_over_the_text_by_hand(launch, tmp_path):
    file = tmp_path / "letter.docx"
    file.write_bytes(word_file("We sold old ▣chairs today."))
    writer = launch(file)
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.review.view.editor.setFocus()
    writer.press("Ctrl+A")
    writer.type("We sold today.")
    writer.press("Ctrl+A", "Ctrl+C")
    writer.window.editor.setFocus()
    writer.press("Ctrl+A", "Ctrl+V", "Ctrl+S")
    assert open_document(file).text == "We sold today."
    assert "▣" in shorthand(file.read_bytes())[0]


def test_word_can_be_saved_as_text_but_text_not_as_word(launch, dialogs, tmp_path):
    file = tmp_path / "letter.docx"
    file.write_bytes(word_file("one", "two"))
    writer = launch(file)
    writer.window.commands.track_changes.trigger()
    writer.press("Ctrl+Shift+S")
    assert dialogs.path.read_text() == "one\n\ntwo"
    assert not writer.window.commands.track_changes.isEnabled()
    dialogs.path = tmp_path / "other.docx"
    writer.press("Ctrl+Shift+S")
    assert "Cannot save plain text as .docx" in dialogs.said[0]
    assert not dialogs.path.exists()


@pytest.mark.parametrize("text", ["\ufeff\ufeff\ufeffab", "\ufffeab"])
def test_a_first_character_that_looks_like_a_byte_order_mark_is_kept(launch, dialogs, text):
    dialogs.path.write_bytes(text.encode())
    launch(dialogs.path).press("Ctrl+End", "C", "Ctrl+S")
    assert dialogs.path.read_bytes() == f"{text}c".encode()


def test_a_read_only_file_is_not_overwritten_unasked(launch, dialogs):
    dialogs.path.write_text("final")
    dialogs.path.chmod(0o444)
    launch(dialogs.path).press("X", "Ctrl+S")
    assert dialogs.path.read_text() == "final"
    assert "is read-only" in dialogs.said[0]


def test_text_that_its_old_encoding_would_garble_is_saved_as_utf_8(launch, dialogs):
    dialogs.path.write_bytes("Спасибо за письмо, до встречи завтра.".encode("cp1251"))
    writer = launch(dialogs.path)
    writer.press("Ctrl+A")
    writer.paste("Р°Р±")  # Its bytes in Windows-1251 are those of "аб" in UTF-8.
    dialogs.answer = "Save"
    writer.press("Ctrl+S")
    assert "would be misread" in dialogs.said[0]
    assert open_document(dialogs.path).text == "Р°Р±"


def test_text_that_could_not_be_opened_again_is_not_saved(launch, dialogs, monkeypatch):
    dialogs.path.write_text("short")
    writer = launch(dialogs.path)
    monkeypatch.setattr("assistant.text.documents.opening.MOST_BYTES", 5)
    writer.press("A", "Ctrl+S")
    assert "could not be opened again" in dialogs.said[0]
    assert (dialogs.path.read_text(), writer.window.isWindowModified()) == ("short", True)


@pytest.mark.parametrize(("mode", "cause"), [(0o644, "another kind"), (0o444, "read-only")])
def test_save_as_spares_a_file_of_another_kind_or_a_read_only_one(writer, dialogs, mode, cause):
    dialogs.path.write_bytes(b"%PDF-1.7")
    dialogs.path.chmod(mode)
    writer.press("A", "Ctrl+Shift+S")
    assert cause in dialogs.said[0]
    assert dialogs.path.read_bytes() == b"%PDF-1.7"
