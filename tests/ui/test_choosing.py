import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QWidget


def test_cards_are_ranked_with_a_diff_scores_and_warnings(writer):
    writer.rewrite("cant make it tmrw")
    first, _, last = writer.cards
    assert first.document.toPlainText().splitlines() == [
        "I cannot make it tomorrow.",
        "cant make it tmrw",
        "Formality +0.62 · Meaning kept 97%",
    ]
    assert "Warning: drops $420" in last.document.toPlainText()
    assert "drops $420" in last.accessibleDescription()
    assert first.document.find("cannot").charFormat().fontUnderline()
    assert not first.document.find("make").charFormat().fontUnderline()
    assert first.document.find("tmrw").charFormat().fontStrikeOut()
    assert writer.highlighted == writer.text == "cant make it tmrw"


def test_a_click_applies_saves_the_choice_and_moves_on(writer):
    writer.rewrite("thx. see u")
    writer.click(writer.cards[1])
    assert writer.text == "Please note: Thank you. see u"
    assert writer.highlighted == "see u"
    assert writer.editor.hasFocus()
    [choice] = writer.choices
    assert (choice.style, choice.source, choice.pick) == ("formal", "thx.", 1)
    assert choice.chosen == choice.shown[1].text == "Please note: Thank you."
    assert (choice.model, len(choice.shown)) == (writer.window.toolbar.options().model, 3)


def test_a_double_click_applies_only_one_suggestion(writer, qtbot):
    writer.rewrite("thx. see u")
    card = writer.cards[0]
    centre = card.mapTo(writer.window, card.rect().center())
    qtbot.mouseDClick(writer.window.windowHandle(), Qt.MouseButton.LeftButton, pos=centre)
    assert writer.text == "Thank you. see u"


def test_applying_is_one_undo_step_apart_from_typing(writer):
    writer.type("cant go")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+1")
    writer.type(" Sorry")
    assert writer.text == "I cannot go. Sorry"
    for expected in ("I cannot go.", "cant go", ""):
        writer.press("Ctrl+Z")
        assert writer.text == expected


def test_everything_works_from_the_keyboard(writer):
    writer.rewrite("thx. see u. cant go. its late.")
    writer.press("F8", "F8", "Shift+F8")
    assert writer.highlighted == "see u."
    writer.press("Ctrl+J", "F6", "Down", "Return")
    assert writer.cards[0].hasFocus()
    writer.press("Left", "Right", "Enter", "Ctrl+9", "Ctrl+1")
    assert writer.text == "Thank you. see u. Please note: I cannot go. It is late."
    assert writer.editor.hasFocus()
    assert writer.panel.body.text() == "3 sentences rewritten.\n1 sentence kept as you wrote."


def test_a_click_in_a_sentence_shows_its_suggestion(writer, qtbot):
    writer.rewrite("thx. see u later.")
    place = writer.editor.cursorRect(writer.editor.document().find("see")).center()
    qtbot.mouseClick(writer.editor.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert writer.highlighted == "see u later."


def test_only_the_selection_is_rewritten_and_emoji_shift_nothing(writer, qtbot):
    writer.editor.setPlainText("😀😀 thx.\n𝒜 👍🏽 thx. see\u00a0u. cant go.")
    writer.select("𝒜 👍🏽 thx. see u.")
    keypad = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.KeypadModifier
    qtbot.keyClick(writer.editor, Qt.Key.Key_Enter, keypad)
    writer.wait_for()
    writer.press("Ctrl+1", "Ctrl+1", "Ctrl+1")
    assert writer.text == "😀😀 thx.\n𝒜 👍🏽 thank you. See\u00a0you. cant go."


@pytest.mark.parametrize("arrived", [True, False])
def test_an_edited_sentence_is_dropped_and_the_others_move(writer, tmp_path, arrived):
    if arrived:
        (tmp_path / "go").touch()
    writer.start("thx. WAIT see u. cant go. its late.")
    writer.wait_until(lambda: writer.panel.progress.isHidden() if arrived else writer.cards)
    writer.editor.moveCursor(QTextCursor.MoveOperation.Start)
    writer.paste("🎉 New line.\n")
    writer.select("go")
    writer.type("stay")
    (tmp_path / "go").touch()
    writer.wait_for()
    writer.press("Ctrl+1", "Ctrl+1", "Ctrl+1")
    assert writer.text == "🎉 New line.\nThank you. WAIT see you. cant stay. It is late."
    assert "1 sentence left as you edited" in writer.panel.body.text()


def test_continuing_a_sentence_drops_it_but_a_new_line_does_not(writer):
    writer.rewrite("cant go")
    writer.press("End", "Return")
    assert writer.highlighted == "cant go"
    writer.press("Backspace")
    writer.type(" now")
    assert not writer.cards


def test_letters_typed_onto_the_first_word_stop_the_change(writer):
    writer.rewrite("cant go.")
    writer.type("s")
    writer.press("Ctrl+1")
    assert (writer.text, writer.choices) == ("scant go.", [])


def test_an_input_method_in_the_same_paragraph_drops_nothing(writer):
    writer.rewrite("thx. see u.")
    writer.press("End")
    committed = QInputMethodEvent()
    committed.setCommitString(" 你好")
    for event in (QInputMethodEvent("ni", []), committed):
        QApplication.sendEvent(writer.editor, event)
    writer.press("Ctrl+1", "Ctrl+1")
    assert writer.text == "Thank you. See you. 你好"


def test_formal_text_is_counted_and_foreign_text_is_explained(writer):
    writer.rewrite("All is well. bonjour tout le monde.")
    assert (writer.highlighted, writer.cards) == ("bonjour tout le monde.", [])
    assert writer.panel.cards.notice.text() == "Is not English."
    writer.press("Ctrl+1", "Ctrl+J")
    assert "1 sentence needed no change" in writer.panel.body.text()


def test_a_failed_save_is_told_and_the_edit_still_applies(writer, store):
    store.path.mkdir(parents=True)
    writer.rewrite("thx")
    writer.press("Ctrl+1")
    assert writer.text == "Thank you."
    writer.wait_until(writer.panel.problem.isVisible)
    assert "your choice was not kept" in writer.panel.problem.text()


def test_a_long_document_adds_no_widgets_and_scrolls_to_the_sentence(writer):
    widgets = len(writer.window.findChildren(QWidget))
    writer.rewrite("\n".join(f"thx {number}." for number in range(1000)))
    writer.press("Shift+F8")
    assert writer.highlighted == "thx 999."
    assert writer.editor.firstVisibleBlock().blockNumber() > 900
    assert writer.editor.textCursor().position() == 0
    assert len(writer.window.findChildren(QWidget)) == widgets


def test_a_selection_that_cuts_a_sentence_is_widened(writer):
    writer.editor.setPlainText("thx. cant go tmrw. see u")
    writer.select("nt go tm")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+1", "Ctrl+1")
    assert writer.text == "thx. I cannot go tomorrow. see u"


def test_the_keyboard_stays_with_the_cards_while_the_next_is_awaited(writer, tmp_path):
    writer.start("thx. WAIT for u.")
    writer.wait_until(lambda: writer.cards)
    writer.press("F6", "Return", "Return")
    (tmp_path / "go").touch()
    writer.wait_for()
    writer.press("Return")
    assert writer.text == "Thank you. WAIT for you."
    assert writer.editor.hasFocus()


def test_words_typed_in_front_of_a_sentence_stop_the_change(writer):
    writer.rewrite("cant go. thx.")
    writer.type("I really ")
    writer.press("Ctrl+Shift+L")
    assert writer.text == "I really cant go. Thank you."
