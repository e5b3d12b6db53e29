"""Taking a suggestion apart, editing it, asking for more, and accepting many."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QTextCursor

from ui.review.rewriting import Phase

SOURCE = "😀 cant make it tmrw though thx."
CHANGES = [
    "replace “cant” with “I cannot”",
    "replace “tmrw” with “tomorrow”",
    "replace “thx” with “thank you”",
]


def test_single_changes_are_taken_from_the_keyboard_and_recorded_as_one_choice(writer):
    writer.rewrite(f"{SOURCE} see u.")
    writer.press("F7")
    assert writer.changes == CHANGES
    writer.press("Down", "Return")
    assert writer.highlighted == "😀 cant make it tomorrow though thx."
    writer.press("Delete")
    assert (writer.changes, writer.choices) == (CHANGES[:1], [])
    assert "not checked" in writer.cards[0].accessibleDescription()
    writer.press("Space")
    assert writer.text == "😀 I cannot make it tomorrow though thx. see u."
    assert (writer.highlighted, writer.changes) == ("see u.", [])
    [choice] = writer.choices
    assert (choice.source, choice.chosen) == (SOURCE, "😀 I cannot make it tomorrow though thx.")


def test_a_change_is_rejected_by_mouse_and_the_rest_accepted_whole(writer):
    writer.rewrite(SOURCE)
    writer.click(writer.cards[1].changes_button)
    assert writer.text == SOURCE
    writer.click(writer.panel.cards.changes.rows[-1].reject_button)
    writer.click(writer.cards[1])
    assert writer.text == "Please note: 😀 I cannot make it tomorrow though thx."
    assert [(choice.chosen, choice.pick) for choice in writer.choices] == [(writer.text, 1)]


def test_a_change_accepted_alone_stays_when_the_rest_is_rejected_or_left(writer):
    writer.rewrite(f"{SOURCE}\n{SOURCE}")
    for ending in ("Ctrl+J", "Ctrl+Return"):
        writer.click(writer.cards[0].changes_button)
        writer.click(writer.panel.cards.changes.rows[0].accept_button)
        writer.press(ending)
    assert [choice.chosen for choice in writer.choices] == writer.text.split("\n")
    assert writer.text.count("I cannot make it tmrw") == 2


def test_undo_brings_back_a_change_or_a_suggestion_and_redo_takes_it_again(writer):
    writer.rewrite(f"{SOURCE} see u.")
    writer.press("F7", "Return", "Ctrl+1", "Ctrl+1", "Ctrl+Z")
    assert writer.highlighted == "see u."
    writer.press("Ctrl+Z")
    assert writer.changes == CHANGES[1:]
    writer.press("Ctrl+Z")
    assert (writer.highlighted, writer.changes) == (SOURCE, CHANGES)
    for _ in range(3):
        writer.window.commands.redo.trigger()
    assert writer.panel.body.text() == "2 sentences rewritten."


WORDS = st.sampled_from(
    ["thx", "u", "cant", "😀", "𝒜", "é", ".", " ", "\u00a0", "\t", "\r\n", "\n"]
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(WORDS, max_size=14).map("".join), st.integers(0, 2))
def test_rejecting_every_change_gives_back_the_file_byte_for_byte(writer, dialogs, text, pick):
    content = f"thx {text}".encode()
    dialogs.path.write_bytes(content)
    writer.press("Ctrl+N", "Ctrl+O", "Ctrl+Return")
    writer.wait_for()
    while writer.cards:
        writer.click(writer.cards[pick].changes_button)
        assert writer.changes
        while writer.changes:
            writer.click(writer.panel.cards.changes.rows[0].reject_button)
    dialogs.path.unlink()
    writer.press("Ctrl+S")
    assert dialogs.path.read_bytes() == content
    assert {choice.rejected for choice in writer.choices} == {True}


def test_a_rewrite_is_edited_before_it_is_accepted(writer):
    writer.rewrite("thx. see u.")
    writer.press("F6", "Down", "F2", "Backspace")
    writer.type(" all!")
    writer.press("F8", "Shift+F8")
    assert writer.text == "thx. see u."
    writer.press("Return")
    assert writer.text == "Please note: Thank you all! see u."
    assert [(c.chosen, c.pick) for c in writer.choices] == [("Please note: Thank you all!", 1)]


def test_an_edit_survives_new_suggestions_and_escape_ends_only_the_edit(writer, tmp_path):
    writer.start("thx. WAIT for u.")
    writer.wait_until(lambda: writer.cards)
    writer.click(writer.cards[0].edit_button)
    writer.press("Ctrl+A", "Delete", "Return")
    assert "empty" in writer.status
    writer.press("Esc")
    assert not writer.panel.cards.wording.isVisible()
    assert writer.review.rewriting.phase is Phase.REWRITING
    writer.press("F2", "X")
    (tmp_path / "go").touch()
    writer.wait_for()
    writer.click(writer.panel.cards.wording.accept_button)
    assert writer.text == "Thank you.x WAIT for u."


def test_asking_for_more_adds_candidates_up_to_ten(writer):
    writer.rewrite("thx. see u.")
    shown = [len(writer.cards)]
    while writer.panel.more_button.isEnabled():
        writer.press("F4")
        writer.wait_for()
        shown.append(len(writer.cards))
    assert (shown, writer.status) == ([3, 7, 9], "Found 2 more rewrites.")
    writer.press("Ctrl+9")
    assert (writer.text, len(writer.cards)) == ("9: Thank you. see u.", 3)


def test_asking_for_more_goes_ahead_of_the_rest_which_then_follows(writer, tmp_path):
    writer.start("thx. WAIT for u. cant go.")
    writer.wait_until(lambda: writer.cards)
    writer.click(writer.panel.more_button)
    writer.type("Hi. ")
    (tmp_path / "go").touch()
    writer.wait_for()
    assert (len(writer.cards), writer.panel.title.text()) == (7, "Suggestion 1 of 3")
    writer.press("Ctrl+Shift+L")
    assert writer.text == "Hi. Thank you. WAIT for you. I cannot go."


def test_accept_all_leaves_warnings_and_is_one_undo_step(writer):
    text = "thx 😀. RISKY cant go. see u.\nbonjour à tous.\nits late."
    writer.rewrite(text)
    writer.click(writer.panel.accept_all_button)
    assert writer.text == "Thank you 😀. RISKY cant go. See you.\nbonjour à tous.\nIt is late."
    assert writer.status == "Accepted 3 suggestions. 2 left for you to read."
    assert (writer.highlighted, len(writer.choices)) == ("RISKY cant go.", 3)
    writer.press("Ctrl+Z")
    assert (writer.text, writer.highlighted) == (text, "thx 😀.")
    assert len(writer.review.rewriting.review.pending) == 5


def test_the_sentence_at_the_caret_or_the_whole_document_is_rewritten(writer):
    writer.editor.setPlainText("😀😀😀😀😀 thx. see u. cant go.")
    writer.select("see")
    writer.editor.moveCursor(QTextCursor.MoveOperation.Right)
    writer.press("Ctrl+Shift+Return")
    writer.wait_for()
    assert (writer.highlighted, writer.panel.title.text()) == ("see u.", "Suggestion 1 of 1")
    writer.select("see")
    writer.press("Ctrl+Shift+D")
    writer.wait_for()
    assert writer.panel.title.text() == "Suggestion 1 of 3"


def test_choices_made_by_accept_all_are_told_from_those_picked_singly(writer):
    writer.rewrite("thx. see u. cant go.")
    writer.press("Ctrl+1", "Ctrl+Shift+L")
    assert [choice.in_bulk for choice in writer.choices] == [False, True, True]


def test_asking_for_more_does_not_make_a_failed_rewrite_look_complete(writer):
    writer.rewrite("thx. FAIL. see u.")
    writer.press("F4")
    writer.wait_for()
    writer.press("Ctrl+1")
    assert writer.panel.title.text() == "Stopped"
