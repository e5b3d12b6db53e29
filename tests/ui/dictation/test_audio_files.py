from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QPushButton

from ui.launch import launch


def drop(path, widget):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(5, 5), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(5, 5), *how))


def test_a_dropped_file_is_written_in_place_while_the_user_types(writer, speaker, tmp_path):
    talk = tmp_path / "talk.MP3"
    talk.write_text("One.|Two.")
    writer.type("Notes:")
    speaker.set("long")
    drop(talk, writer.editor.viewport())
    writer.wait_until(lambda: speaker.bar.progress.label.text() == "Transcribing… 50%")
    assert not speaker.controls.button.isEnabled()
    writer.press("Return")
    writer.type("Typed")
    speaker.unset("long")
    speaker.wait()
    assert writer.text == "Notes: One. Two.\nTyped"
    assert writer.status == "Transcribed “talk.MP3”."


def test_cancel_keeps_the_words_so_far_and_frees_the_microphone(writer, speaker, dialogs):
    dialogs.path = dialogs.path.with_name("talk.wav")
    dialogs.path.write_text("One.|Two.")
    speaker.set("long")
    writer.press("Ctrl+O")
    speaker.wait_for_text("One.")
    writer.click(speaker.bar.progress.findChild(QPushButton))
    speaker.dictate("Three.")
    assert writer.text == "One. Three."


def test_an_empty_file_is_refused_before_any_download(writer, speaker, dialogs):
    dialogs.path = dialogs.path.with_name("talk.wav")
    dialogs.path.touch()
    speaker.set("no-model")
    speaker.controls.actions.transcribe.trigger()
    speaker.wait()
    assert speaker.problem == "talk.wav is empty."
    speaker.unset("no-model")
    dialogs.path.write_text("|")
    speaker.controls.actions.transcribe.trigger()
    speaker.wait()
    assert writer.status == "No speech was found in “talk.wav”."


def test_a_recording_named_in_the_shell_is_transcribed(writer, speaker, tmp_path, monkeypatch):
    (tmp_path / "talk.wav").write_text("One.|Two.")
    given = []
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        patch.setattr("ui.launch.window_problem", lambda: None)
        patch.setattr("ui.application.run", lambda file, popup: given.append(file))
        launch(Path("talk.wav"))
    writer.window.begin(*given)
    speaker.wait()
    assert (writer.text, writer.window.files.file.path) == ("One. Two.", None)
    writer.window.answer_launch(*given)
    speaker.wait_for_text("One. Two. One. Two.")
