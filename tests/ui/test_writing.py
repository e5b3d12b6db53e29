"""Find and replace, the word count, zoom, and what the window remembers of itself."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.paths import FIXTURES
from ui.state import WindowState
from ui.writing.finder import Finder
from ui.writing.marks import Layer


def selection(writer):
    caret = writer.editor.textCursor()
    return caret.selectionStart(), caret.selectedText()


def test_find_steps_through_the_matches_and_wraps(writer):
    bar = writer.window.find_bar
    writer.editor.setPlainText("😀 Cat, cats\ncat")
    writer.press("Ctrl+F")
    writer.type("cat")
    writer.wait_until(lambda: bar.count.text() == "1 of 3")
    assert selection(writer) == (3, "Cat")
    assert writer.marked(Layer.FOUND) == ["Cat", "cat", "cat"]
    writer.press("Return", "F3", "F3", "Shift+Return")
    assert (selection(writer), bar.count.text()) == ((13, "cat"), "3 of 3")
    bar.match_case.click()
    bar.whole_words.click()
    writer.wait_until(lambda: bar.count.text() == "1 of 1")
    writer.type("(")
    writer.wait_until(lambda: bar.count.text() == "Not found")
    writer.press("Esc")
    assert (bar.isVisible(), writer.editor.hasFocus()) == (False, True)


def test_replace_one_and_replace_all_are_each_one_undo_step(writer):
    bar, text = writer.window.find_bar, "😀 it's a, it’s\u00a0a, IT'S A"
    writer.editor.setPlainText(text)
    writer.press("Ctrl+H")
    writer.type("it's a")
    writer.press("Tab")
    writer.type("it's a\\1")
    writer.wait_until(lambda: bar.count.text() == "1 of 3")
    writer.press("Return")
    once = "😀 it's a\\1, it’s\u00a0a, IT'S A"
    assert (writer.text, bar.count.text()) == (once, "2 of 3")
    bar.replacement.setText("x")
    writer.click(bar.replace_all_button)
    assert (writer.text, bar.count.text()) == ("😀 x\\1, x, x", "3 replacements")
    writer.editor.undo()
    assert writer.text == once
    writer.editor.undo()
    assert writer.text == text


def test_replace_all_keeps_the_rewrites_between_the_matches(writer):
    writer.rewrite("Bob is in. thx. Bob is out.")
    writer.press("Ctrl+H")
    writer.type("bob")
    writer.press("Tab")
    writer.type("Robert")
    writer.click(writer.window.find_bar.replace_all_button)
    writer.press("Ctrl+Shift+R")
    assert writer.text == "Robert is in. Thank you. Robert is out."


def test_only_the_matches_in_sight_are_marked(writer):
    writer.editor.setPlainText("a word\n" * 2000)
    writer.select("word")
    writer.press("Ctrl+F")
    assert writer.window.find_bar.count.text() == "1 of 2,000"
    assert 10 < len(writer.marked(Layer.FOUND)) < 100
    writer.editor.setFocus()
    writer.press("Esc")
    assert writer.marked(Layer.FOUND) == []


def test_words_are_counted_in_the_text_and_the_selection(writer):
    label = writer.window.word_count
    writer.type("one")
    assert label.text() == "1 word"
    writer.paste(" it's\ntwo-fold  three")
    writer.select("two-fold  three")
    writer.wait_until(lambda: label.text() == "2 of 4 words")
    writer.press("Delete")
    assert label.text() == "2 words"


def test_zoom_by_keys_and_wheel_is_remembered(launch):
    writer = launch()
    size = writer.editor.font().pointSizeF()
    writer.press("Ctrl+=", "Ctrl+=", "Ctrl+-")
    assert writer.editor.font().pointSizeF() == pytest.approx(1.1 * size)
    writer.press("Ctrl+0")
    point, control = QPointF(50, 50), Qt.KeyboardModifier.ControlModifier
    turn = (
        QPoint(),
        QPoint(0, 240),
        Qt.MouseButton.NoButton,
        control,
        Qt.ScrollPhase.NoScrollPhase,
    )
    QApplication.sendEvent(writer.editor.viewport(), QWheelEvent(point, point, *turn, False))
    assert writer.status == "Zoom 125%"
    writer.window.close()
    assert launch().editor.font().pointSizeF() == pytest.approx(1.25 * size)


def test_the_context_menu_rewrites_a_sentence(writer):
    writer.editor.setPlainText("thx. see u.")
    writer.editor.customContextMenuRequested.emit(QPoint(30, 30))
    menu = writer.window.edit_menu.context_menu
    assert menu.isVisible()
    menu.close()
    next(action for action in menu.actions() if "Sentence" in action.text()).trigger()
    writer.wait_for()
    assert writer.result == "Thank you. see u."


def test_the_first_format_of_the_state_is_read(tmp_path):
    path = Path(shutil.copy(FIXTURES / "window_v1.json", tmp_path))
    state = WindowState(path)
    assert (state.recent, state.zoom, state.underlines) == (["notes.md"], 125, False)
    assert (state.theme, state.is_welcomed) == ("system", False)


@pytest.mark.parametrize(
    "content",
    ["[", "[]", '{"zoom": 7, "recent": [3], "geometry": "zz", "splitter": 1}', '{"version": 2}'],
)
def test_a_bad_state_is_passed_over_and_a_newer_one_is_kept(launch, home, content):
    home.mkdir()
    (home / "window.json").write_text(content)
    launch().window.close()
    stored = json.loads((home / "window.json").read_text())
    assert stored == {"version": 2} if "version" in content else stored["zoom"] == 100


def test_the_keyboard_can_leave_the_text_when_there_is_no_result(writer):
    writer.type("Hello.")
    writer.press("F6")
    assert writer.window.toolbar.style_picker.hasFocus()
    writer.press("F6")
    assert writer.editor.hasFocus()


def test_the_edit_menu_acts_on_the_field_that_has_the_keyboard(writer):
    writer.type("Hello.")
    QApplication.clipboard().setText("word")
    writer.press("Ctrl+F")
    for action in (writer.window.commands.select_all, writer.window.commands.paste):
        action.trigger()
    assert (writer.text, writer.window.find_bar.phrase.text()) == ("Hello.", "word")


def test_stepping_through_matches_does_not_search_again(writer):
    writer.editor.setPlainText("a word\n" * 50)
    finder = Finder(writer.editor)
    finder.look_for("word")
    matches = finder.matches
    finder.look_for("word")
    assert finder.matches is matches


def test_half_an_emoji_on_the_clipboard_shifts_nothing(writer):
    writer.paste("\ud83d thx.")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+Shift+R")
    assert writer.text == " Thank you."


def test_the_first_document_is_unmodified_and_can_be_undone_from_the_menu(writer):
    undo = writer.window.commands.undo
    assert (writer.window.isWindowModified(), undo.isEnabled()) == (False, False)
    writer.type("a")
    assert (writer.window.isWindowModified(), undo.isEnabled()) == (True, True)


def test_a_paste_is_an_undo_step_apart_from_the_typing_around_it(writer):
    writer.type("Hi")
    writer.paste(" thx")
    writer.type(" all")
    for expected in ("Hi thx", "Hi", ""):
        writer.press("Ctrl+Z")
        assert writer.text == expected
