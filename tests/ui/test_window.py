import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLabel

from assistant.userdata.options import Options
from tests.paths import ROOT
from ui.preferences import Preferences
from ui.review.controls import SAMPLE


def test_an_empty_window_offers_a_sample(writer):
    writer.click(writer.review.sample_button)
    writer.wait_for()
    assert writer.text == SAMPLE
    assert writer.result.startswith("I cannot make it tomorrow")
    assert not writer.review.sample_button.isVisible()


def test_markup_stays_text_and_a_long_word_does_not_widen_the_window(writer):
    text = "thx <b>all</b> &amp; <img src=x> " + "x" * 400
    writer.rewrite(text)
    assert text[3:] in writer.result
    assert text[3:] in writer.candidates[0].document.toPlainText()
    labels = writer.window.panes.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert writer.candidates[0].width() <= writer.panel.width()
    assert writer.window.size().toTuple() == (1024, 640)


def test_copying_keeps_non_breaking_spaces_and_shift_enter_is_a_line_end(writer):
    writer.paste("5\u00a0km")
    writer.press("Shift+Return", "Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "5\u00a0km\n"


def run_python(code):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_launch_reports_a_problem_before_importing_qt():
    told = run_python("""
import sys, ui.launch
from assistant.errors import InkshiftError
ui.launch.window_problem = lambda: "no display"
try:
    ui.launch.launch(None)
except InkshiftError as error:
    print(error, "PySide6" in sys.modules)
""")
    assert told == "no display False\n"


def test_launch_opens_the_file_and_loads_no_model_library(tmp_path):
    file = tmp_path / "note.txt"
    file.write_text("thx")
    told = run_python(f"""
import pathlib, sys, ui.launch, ui.window
from PySide6.QtCore import QTimer

def look_and_close(window, event):
    QTimer.singleShot(50, lambda: (print(window.editor.text()), window.close()))

ui.window.Window.showEvent = look_and_close
ui.launch.window_problem = lambda: None
print(ui.launch.launch(pathlib.Path({str(file)!r})))
heavy = {{"torch", "onnxruntime", "assistant.rewriting.engine", "assistant.text.segments.document"}}
print(heavy & set(sys.modules))
""")
    assert told.split() == ["thx", "0", "set()"]


def test_it_exits_cleanly_with_its_text_on_the_clipboard():
    told = run_python("""
from PySide6.QtWidgets import QApplication
from ui.writing.editor import Editor

application, editor = QApplication([]), Editor()
editor.setPlainText("thx")
editor.selectAll()
editor.copy()
print(application.clipboard().mimeData().formats(), application.clipboard().text())
""")
    assert told == "['text/plain'] thx\n"


def test_the_preferences_set_the_number_of_candidates(writer):
    writer.window.commands.preferences.trigger()
    general = writer.window.dialogs.preferences.general
    general.spelling.setCurrentIndex(general.spelling.findData("uk"))
    general.candidates.setValue(2)
    assert Preferences().options() == Options(candidates=2, spelling="uk")
    writer.editor.setPlainText("thx")
    writer.window.commands.rewrite.trigger()
    writer.wait_for()
    assert len(writer.candidates) == 2


def test_trouble_with_the_preferences_is_shown(launch, home):
    home.mkdir()
    (home / "settings.json").write_text('{"version": 99}')
    notice = launch().window.notice
    assert "newer" in notice.banner.text()
    notice.dismiss_button.click()
    assert not notice.isVisible()


def test_no_two_commands_share_a_key(writer):
    keys = [key.toString() for a in writer.window.findChildren(QAction) for key in a.shortcuts()]
    assert len(keys) == len(set(keys))


def test_the_caret_stops_blinking_in_a_rest_until_it_moves(writer):
    usual, timer = 800, writer.window.blinking.timer
    writer.window.blinking.wake()
    QApplication.setCursorFlashTime(usual)  # An earlier test's window may have left it at rest.
    timer.setInterval(1)
    writer.type("a")
    writer.wait_until(lambda: QApplication.cursorFlashTime() == 0)
    timer.setInterval(60_000)
    writer.type("b")
    assert QApplication.cursorFlashTime() == usual
