import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QProgressBar

from assistant.options import Options
from ui.colours import colours
from ui.preferences import Preferences
from ui.window import SAMPLE


def test_an_empty_window_offers_a_sample(writer):
    writer.click(writer.panel.sample_button)
    writer.wait_for()
    assert writer.text == SAMPLE
    assert writer.cards
    assert not writer.panel.sample_button.isVisible()


def test_the_pickers_are_used_and_remembered(writer, home):
    writer.window.toolbar.model_picker.setCurrentText("Quick")
    writer.window.toolbar.count_picker.setCurrentText("2")
    writer.rewrite("thx")
    assert len(writer.cards) == 2
    assert Preferences(home / "window.ini").options() == Options(model="quick", candidates=2)


@pytest.mark.parametrize("line", ["candidates=many", "candidates=99", "model=huge"])
def test_bad_preferences_give_the_defaults(tmp_path, line):
    (tmp_path / "window.ini").write_text(f"[General]\n{line}\n")
    assert Preferences(tmp_path / "window.ini").options() == Options()


def test_where_choices_are_kept_is_said_once(writer, store):
    writer.rewrite("thx")
    assert writer.panel.note.isVisible()
    assert str(store.path) in writer.panel.note.text()
    writer.rewrite("see u")
    assert not writer.panel.note.isVisible()


def test_markup_stays_text_and_a_long_word_does_not_widen_the_window(writer):
    text = "thx <b>all</b> &amp; <img src=x> " + "x" * 400
    writer.rewrite(text)
    assert text in writer.cards[0].document.toPlainText()
    labels = writer.panel.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert writer.cards[0].width() <= writer.panel.width()
    assert writer.window.size().toTuple() == (1024, 640)


def test_every_control_has_an_accessible_name(writer):
    central = writer.window.centralWidget()
    kinds = (QAbstractButton, QComboBox, QProgressBar)
    controls = [writer.editor, *(each for kind in kinds for each in central.findChildren(kind))]
    assert [control for control in controls if not control.accessibleName()] == []


def test_copying_keeps_non_breaking_spaces_and_shift_enter_is_a_line_end(writer):
    writer.paste("5\u00a0km")
    writer.press("Shift+Return", "Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "5\u00a0km\n"


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(("paper", "ink"), [("#ffffff", "#000000"), ("#2a2a2a", "#f0f0f0")])
def test_text_has_a_contrast_of_4_5_in_both_themes(qapp, paper, ink):
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor(paper))
    palette.setColor(QPalette.ColorRole.Text, QColor(ink))
    palette.setColor(QPalette.ColorRole.Highlight, QColor("#308cc6"))
    c = colours(palette)
    pairs = [(c.text, c.added), (c.text, c.sentence), (c.text, c.alert)]
    pairs += [(a, b) for a in (c.muted, c.removed, c.warning) for b in (c.paper, c.hover)]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def run_python(code):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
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
    print(window.editor.text())
    QTimer.singleShot(0, window.close)

ui.window.Window.showEvent = look_and_close
ui.launch.window_problem = lambda: None
print(ui.launch.launch(pathlib.Path({str(file)!r})))
print({{"torch", "onnxruntime", "assistant.engine"}} & set(sys.modules))
""")
    assert told.split() == ["thx", "0", "set()"]


def test_it_exits_cleanly_with_its_text_on_the_clipboard():
    told = run_python("""
from PySide6.QtWidgets import QApplication
from ui.editor import Editor

application, editor = QApplication([]), Editor()
editor.setPlainText("thx")
editor.selectAll()
editor.copy()
print(application.clipboard().mimeData().formats(), application.clipboard().text())
""")
    assert told == "['text/plain'] thx\n"
