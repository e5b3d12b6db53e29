"""The whole result beside the original: reading it, copying it, and keeping it up to date."""

import pytest
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QWidget

from ui.writing.marks import Layer
from ui.writing.rich_text import clipboard_data, with_markdown

MAIL = "\n\n".join(f"thx for part {n} of the plan. cant go tmrw, see u." for n in range(10))
REWRITTEN = "\n\n".join(
    f"Thank you for part {n} of the plan. I cannot go tomorrow, see you." for n in range(10)
)


def clipboard():
    return QApplication.clipboard().text()


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_pasted_mail_is_rewritten_and_copied_in_three_actions(writer, by_mouse):
    assert len(MAIL.split()) == 120
    writer.paste(MAIL)
    for button, keys in (
        (writer.window.toolbar.rewrite_button, "Ctrl+Return"),
        (writer.review.copy_button, "Ctrl+Shift+C"),
    ):
        writer.click(button) if by_mouse else writer.press(keys)
        writer.wait_for()
    assert (clipboard(), writer.result, writer.text) == (REWRITTEN, REWRITTEN, MAIL)
    assert writer.view.status.text().startswith("20 sentences changed")


def test_it_fills_in_as_it_is_made_and_cannot_be_copied_half_done(writer, tmp_path):
    QApplication.clipboard().setText("old")
    writer.start("thx. cant WAIT. see u.")
    first = "Thank you. cant WAIT. see u."
    writer.wait_until(lambda: writer.view.status.text() == "Rewriting sentence 2 of 3…")
    assert writer.result == first
    assert writer.marked_in_result(Layer.MUTED) == [first.removeprefix("Thank you.")]
    writer.press("Ctrl+Shift+C", "Ctrl+Shift+R")
    assert (clipboard(), writer.text) == ("old", "thx. cant WAIT. see u.")
    (tmp_path / "go").touch()
    writer.wait_for()
    assert writer.result == "Thank you. I cannot WAIT. See you."
    assert writer.marked_in_result(Layer.MUTED) == []


def test_changes_are_marked_until_that_is_turned_off(writer):
    writer.rewrite("😀 cant make it tmrw. All is well.")
    assert writer.marked_in_result(Layer.ADDED) == ["I cannot", "tomorrow"]
    writer.click(writer.view.marks_button)
    assert writer.marked_in_result(Layer.ADDED) == []


def test_replace_is_one_undo_step_which_brings_the_result_back(writer):
    writer.type("cant go. thx")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.pick(2)
    writer.click(writer.review.replace_button)
    replaced = "Please note: I cannot go. Thank you."
    assert (writer.text, writer.result, writer.view.title.text()) == (replaced, None, "Replaced")
    writer.press("Ctrl+Shift+C", "End")
    assert clipboard() == replaced
    writer.type(" Bye")
    assert writer.view.title.text() == "Say it in any style"
    writer.press("Ctrl+Z", "Ctrl+Z")
    assert (writer.text, writer.result) == ("cant go. thx", replaced)


def test_only_the_selection_is_rewritten_and_later_rewrites_add_to_it(writer):
    writer.editor.setPlainText("😀😀 thx.\n𝒜 thx. see\u00a0u. cant go. its late.")
    writer.select("hx. see u")
    button = writer.window.toolbar.rewrite_button
    assert button.text() == "Rewrite Selection"
    writer.press("Ctrl+Enter")
    writer.wait_for()
    assert button.text() == "Rewrite"
    assert writer.result == "😀😀 thx.\n𝒜 thank you. See\u00a0you. cant go. its late."
    writer.press("Ctrl+End", "Ctrl+Shift+Return")
    writer.wait_for()
    assert writer.result == "😀😀 thx.\n𝒜 thank you. See\u00a0you. cant go. It is late."
    assert writer.highlighted == "its late."


@pytest.mark.parametrize("arrived", [True, False])
def test_what_is_typed_in_the_original_is_never_lost(writer, tmp_path, arrived):
    if arrived:
        (tmp_path / "go").touch()
    writer.start("thx. WAIT see u. cant go. its late.")
    writer.wait_until(lambda: ("It is" if arrived else "Thank") in writer.result)
    writer.editor.moveCursor(QTextCursor.MoveOperation.Start)
    writer.paste("🎉 New line.\n")
    writer.select("go")
    writer.type("stay")
    (tmp_path / "go").touch()
    writer.wait_for()
    assert writer.view.status.text().startswith("Your text has changed")
    writer.press("Ctrl+Shift+L")
    assert writer.text == "🎉 New line.\nThank you. WAIT see you. cant stay. It is late."


@pytest.mark.parametrize(
    ("keys", "typed", "result"),
    [
        (["End"], " now", "Thank you.\ncant go now"),
        (["End", "Return"], "Ana", "Thank you.\nI cannot go.\nAna"),
        (["Home"], "I really ", "Thank you.\nI really cant go"),
        (["Home"], "Hi. ", "Thank you.\nHi. I cannot go."),
    ],
)
def test_words_typed_beside_a_sentence_drop_its_rewrite_if_they_join_it(
    writer, keys, typed, result
):
    writer.rewrite("thx.\ncant go")
    writer.press("Down", *keys)
    writer.type(typed)
    assert writer.result == result


def test_an_input_method_in_the_same_paragraph_drops_nothing(writer):
    writer.rewrite("thx. see u.")
    writer.press("End")
    committed = QInputMethodEvent()
    committed.setCommitString(" 你好")
    for event in (QInputMethodEvent("ni", []), committed):
        QApplication.sendEvent(writer.editor, event)
    assert writer.result == "Thank you. See you. 你好"


def test_undoing_a_word_typed_after_a_paste_brings_back_the_result(writer):
    writer.paste("cant go")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.type(" now")
    assert (writer.result, writer.review.copy_button.isEnabled()) == (None, False)
    writer.press("Ctrl+Z")
    assert (writer.text, writer.result) == ("cant go", "I cannot go.")


def test_undoing_a_slip_over_a_long_text_brings_back_the_whole_result(writer):
    writer.rewrite(f"{MAIL}\n\n{MAIL}")
    writer.press("Shift+F8", "F2")
    writer.type(" Bye.")
    writer.editor.setFocus()
    writer.press("Ctrl+A", "X")
    assert writer.result is None
    writer.press("Ctrl+Z")
    assert writer.result == f"{REWRITTEN}\n\n{REWRITTEN} Bye."


def test_words_added_to_one_result_do_not_end_up_in_the_next(writer):
    writer.rewrite("thx. see u.")
    writer.press("F6", "Ctrl+End")
    writer.type(" The code is 4711.")
    writer.press("F2", "Left")
    writer.type(", Sam")
    writer.editor.setFocus()
    writer.press("Ctrl+A")
    writer.paste("cant go. see u.")
    writer.press("Ctrl+Z")
    assert writer.result == "Thank you. See you, Sam. The code is 4711."
    writer.press("Ctrl+Shift+Z", "Ctrl+Return")
    writer.wait_for()
    assert writer.result == "I cannot go. See you."


def test_an_undone_replace_brings_back_no_result_under_another_styles_name(writer):
    writer.accept("thx. see u.")
    writer.window.toolbar.style_picker.setCurrentText("Plain")
    writer.press("Ctrl+Z")
    writer.wait_for()
    assert (writer.text, writer.result) == ("thx. see u.", "[plain] Thank you. [plain] See you.")


def test_a_sentence_that_is_made_a_quotation_loses_its_rewrite(writer):
    writer.rewrite("see u.\nthx.")
    writer.press("Ctrl+Home")
    writer.type("> ")
    writer.press("Ctrl+Return")
    writer.wait_for()
    assert writer.result == "> see u.\nThank you."


def test_no_label_outlives_the_text_that_it_was_about(writer):
    for text in ("thx. see u.", "FAIL", "???"):
        writer.rewrite(text)
        writer.press("Ctrl+A")
        writer.paste("Something else")
        assert (writer.result, writer.view.title.text()) == (None, "Say it in any style")
        assert (writer.view.status.text(), writer.view.problem.isVisible()) == ("", False)
        assert writer.window.toolbar.rewrite_button.text() == "Rewrite"


def test_another_style_redoes_the_result_and_keeps_the_users_own_words(writer, tmp_path):
    (tmp_path / "go").touch()
    writer.rewrite("WAIT thx. see u. cant go. its late.")
    writer.pick(2)
    writer.press("F8", "Ctrl+J", "F8", "F2", "Left")
    writer.type(" now")
    (tmp_path / "go").unlink()
    writer.window.toolbar.style_picker.setCurrentText("Plain")
    assert writer.result == "WAIT thx. see u. I cannot go now. its late."
    (tmp_path / "go").touch()
    writer.wait_for()
    assert writer.result == "[plain] WAIT thank you. see u. I cannot go now. [plain] It is late."
    writer.press("Ctrl+Shift+C")
    assert [(c.style, c.source) for c in writer.choices] == [
        ("plain", "WAIT thx."),
        ("plain", "its late."),
    ]


def test_rewriting_again_keeps_what_the_user_picked(writer):
    writer.rewrite("thx. see u.")
    writer.pick(2)
    writer.press("End")
    writer.type(" cant go.")
    writer.press("Ctrl+Return")
    writer.wait_for()
    assert writer.result == "Please note: Thank you. See you. I cannot go."


def test_nothing_takes_the_place_of_stop_when_a_rewrite_ends(writer, tmp_path):
    writer.start("thx. RISKY WAIT.")
    writer.wait_until(lambda: "Thank" in writer.result)
    buttons = writer.review.copy_button, writer.review.replace_button, writer.view.stop_button
    places = [button.mapTo(writer.window, button.rect().center()) for button in buttons]
    (tmp_path / "go").touch()
    writer.wait_for()
    writer.qtbot.wait(10)
    found = [writer.window.childAt(place) for place in places]
    assert found == [*buttons[:2], writer.view.status]


def test_a_long_document_scrolls_together_and_adds_no_widgets(writer):
    widgets = len(writer.window.findChildren(QWidget))
    writer.rewrite("\n".join(f"thx {n} {'cant tmrw ' * (n % 9)}." for n in range(600)))
    result = writer.view.editor
    for leader, follower in ((writer.editor, result), (result, writer.editor)):
        leader.scroll_to(leader.document().findBlockByNumber(200).position())
        assert follower.firstVisibleBlock().blockNumber() == 200
        leader.verticalScrollBar().setValue(0)
    writer.press("Shift+F8")
    writer.wait_until(lambda: writer.highlighted.startswith("thx 599"))
    assert min(e.firstVisibleBlock().blockNumber() for e in (writer.editor, result)) > 570
    assert len(writer.marked_in_result(Layer.ADDED)) < 200
    assert writer.editor.textCursor().position() == 0
    assert len(writer.window.findChildren(QWidget)) == widgets


def test_copy_gives_mail_programs_lists_links_and_emphasis(writer):
    writer.rewrite("thx for **all** of [it](http://localhost/a)\n\n- One\n- Two")
    writer.press("Ctrl+Shift+C")
    html = QApplication.clipboard().mimeData().html()
    for part in ("<strong>all</strong>", '<a href="http://localhost/a">it</a>', "<li>One"):
        assert part in html
    assert clipboard() == writer.result


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("• a <b>&amp;</b>\n• C:\\_x", "<li>a &lt;b&gt;&amp;amp;&lt;/b&gt;</li>\n<li>C:\\_x</li>"),
        ("*Hi*\nAna\n---\n\n    indented", "<em>Hi</em><br />\nAna</p>\n<hr />\n<p>indented"),
        ("*Hi* ![x](http://localhost/x.png)", '!<a href="http://localhost/x.png">'),
        ("1. Yes\n4. No", '<li value="1">Yes</li>\n<li value="4">No</li>'),
        ("*All* 2*3*4 or (1+2)*(3)*5", "<em>All</em> 2*3*4 or (1+2)*(3)*5"),
        ("# of boxes: 2*3, or 4*5", None),
        ("Dear Sam,\n\n2 * 3 is 6, in a_b_c.\n\nAna", None),
    ],
)
def test_an_ordinary_message_is_not_mistaken_for_markup(qapp, text, wanted):
    data = clipboard_data(text, formatted=True)
    assert data.text() == text
    assert wanted in data.html() if wanted else not data.hasHtml()


def test_a_formatted_mail_keeps_its_formatting_from_paste_to_copy(writer):
    data = clipboard_data("thx for all of it\n\nOne\nTwo")
    link = '<a href="http://localhost/a">it</a>'
    data.setHtml(f"<p>thx for <b>all</b> of {link}</p><ol><li>One</li><li>Two</li></ol>")
    QApplication.clipboard().setMimeData(data)
    writer.press("Ctrl+Shift+V")
    assert writer.text == "thx for all of it\n\nOne\nTwo"
    writer.press("Ctrl+Z", "Ctrl+V")
    assert writer.text == "thx for **all** of [it](http://localhost/a)\n\n1. One\n2. Two"
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+Shift+C")
    html, copied = QApplication.clipboard().mimeData().html(), writer.result
    assert all(part in html for part in ("<strong>all</strong>", link, "<ol>"))
    writer.press("Ctrl+A", "Ctrl+V")
    assert writer.text == copied


def test_a_paste_puts_no_markdown_into_a_file_that_is_not_markdown(launch, tmp_path):
    (tmp_path / "note.txt").write_text("")
    writer = launch(tmp_path / "note.txt")
    data = clipboard_data("all")
    data.setHtml("<b>all</b>")
    QApplication.clipboard().setMimeData(data)
    writer.press("Ctrl+V")
    assert writer.text == "all"


@pytest.mark.parametrize(
    ("text", "html", "pasted"),
    [
        ("😀 a\u00a0b c", "😀 <i>a&nbsp;<span style='color:red'>b </span></i>c", "😀 *a\u00a0b* c"),
        ("• a\r\nb", "<ul><li>a</li><li><b>b</b></li></ul>", "• a\r\n- **b**"),
        ("localhost/a", "<a href='http://localhost/a'>localhost/a</a>", "localhost/a"),
        ("x", "<a href='http://localhost/a (1)'>x</a>", "[x](http://localhost/a%20%281%29)"),
        ("x y", "<a href='javascript:x()'>x</a> <b>other words</b>", "x y"),
        ("unsold", "<b>un</b>sold", "unsold"),
        ("def f", "<pre><b>def</b> f</pre>", "def f"),
        ("a", "<b style='font-weight:normal'>a</b>", "a"),
    ],
)
def test_a_paste_only_ever_adds_markdown(qapp, text, html, pasted):
    assert with_markdown(text, html) == pasted


@pytest.mark.parametrize(
    ("answer", "saved"),
    [("Replace and Save", "Thank you. Hi"), ("Save Without It", "thx. Hi"), ("Cancel", "thx.")],
)
def test_saving_asks_about_a_result_that_is_not_in_the_text(launch, dialogs, answer, saved):
    dialogs.path.write_text("thx.")
    dialogs.answer, writer = answer, launch(dialogs.path)
    writer.press("Ctrl+Return", "End")
    writer.wait_for()
    writer.type(" Hi")
    writer.press("Ctrl+S")
    assert dialogs.path.read_text() == saved


def test_work_on_the_result_is_not_dropped_unasked(launch, dialogs):
    dialogs.path.write_text("thx.")
    writer = launch(dialogs.path)
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("F2", "X", "Ctrl+N")
    assert not writer.window.close()
    assert (writer.result, len(dialogs.said)) == ("Thank you.x", 2)
    writer.press("Ctrl+Shift+C", "Ctrl+N")
    assert (writer.text, len(dialogs.said)) == ("", 2)
