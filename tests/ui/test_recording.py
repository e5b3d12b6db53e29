import pytest

from assistant.cli.main import main
from ui.review import afterwards


def chosen(writer):
    return [choice.chosen for choice in writer.choices]


def test_a_rejection_is_recorded_but_leaving_a_suggestion_is_not(writer, qtbot):
    writer.rewrite("thx. bonjour tout le monde. see u")
    with qtbot.waitSignal(writer.review.recording.recorded):
        writer.press("Ctrl+J", "Ctrl+J")
    writer.review.clear()
    [choice] = writer.choices
    assert (choice.rejected, choice.chosen, choice.pick) == (True, "thx.", None)
    assert len(choice.shown) == 3


def test_typing_in_an_accepted_sentence_updates_its_choice_by_itself(writer, store):
    writer.rewrite("😀 thx. cant go tmrw.")
    writer.press("Ctrl+Shift+L")
    writer.select("cannot")
    writer.type("can't")
    writer.wait_until(lambda: any(choice.edited for choice in store.all()))
    first, second = writer.choices
    assert (first.edited, first.in_bulk) == (False, True)
    assert (second.chosen, second.in_bulk) == ("I can't go tomorrow.", False)


@pytest.mark.parametrize(
    ("keys", "typed", "wording"),
    [
        (["End"], " See you soon. Thank you again.", "Thank you."),
        (["End", "Return"], "Ana", "Thank you."),
        (["Home"], "Hello Ana. ", "Thank you."),
        (["End", "Backspace"], ", Dr. Li! See you soon.", "Thank you, Dr. Li!"),
        (["End", "Left"], " all. The rest can wait", "Thank you all."),
        (["End", *["Backspace"] * 10], "Figures below.", "Thank you."),
    ],
)
def test_sentences_typed_beside_it_are_not_swallowed(writer, keys, typed, wording):
    writer.rewrite("thx")
    writer.press("Ctrl+1", *keys)
    for letter in typed:
        writer.type(letter)
        writer.review.recording.settle()
    assert chosen(writer) == [wording]


def test_an_edit_long_afterwards_is_not_a_part_of_the_choice(writer, monkeypatch):
    writer.rewrite("thx")
    writer.press("Ctrl+1", "End", "Left")
    later = afterwards.monotonic() + afterwards.WATCH_SECONDS + 1
    monkeypatch.setattr(afterwards, "monotonic", lambda: later)
    writer.type(" all")
    assert chosen(writer) == ["Thank you."]


def test_undo_withdraws_and_redo_records_again(writer):
    writer.rewrite("thx. see u. cant go.")
    writer.press("Ctrl+1", "Ctrl+Shift+L", "End", "Left")
    writer.type(" now")
    states = [
        ["Thank you.", "See you.", "I cannot go now."],
        ["Thank you.", "See you.", "I cannot go."],
        ["Thank you."],
        [],
    ]
    for state in states[:-1]:
        assert chosen(writer) == state
        writer.press("Ctrl+Z")
    for state in states[:0:-1]:
        assert chosen(writer) == state
        writer.press("Ctrl+Shift+Z")
    assert chosen(writer) == states[0]


def test_undo_withdraws_after_the_sentence_was_rewritten_again(writer):
    writer.rewrite("thx")
    writer.press("Ctrl+1", "End", "Left")
    writer.type(" u")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+2")
    assert chosen(writer) == ["Thank you u.", "Please note: Thank you you."]
    writer.press("Ctrl+Z")
    assert chosen(writer) == ["Thank you u."]
    writer.press("Ctrl+Z", "Ctrl+Z")
    assert (writer.text, writer.choices) == ("thx", [])


def test_what_follows_an_undo_is_not_taken_for_a_redo(writer):
    writer.rewrite("thx. see u")
    writer.press("Ctrl+1", "Ctrl+Z", "Ctrl+2", "Ctrl+1", "Ctrl+Z", "End", *["Return"] * 8)
    assert chosen(writer) == ["Please note: Thank you."]


def test_changes_taken_singly_are_withdrawn_by_undo(writer):
    writer.rewrite("cant make it tmrw")
    writer.press("F7", "Return", "Ctrl+J")
    assert chosen(writer) == ["I cannot make it tmrw"]
    writer.press("Ctrl+Z")
    writer.review.clear()
    assert writer.choices == []


def test_another_document_withdraws_nothing(writer, dialogs):
    writer.rewrite("thx")
    writer.press("Ctrl+1")
    writer.editor.document().setModified(False)
    writer.press("Ctrl+N")
    writer.type("hi")
    writer.press("Ctrl+Z")
    assert (writer.text, chosen(writer)) == ("", ["Thank you."])


def test_a_pause_records_nothing_shows_and_lasts(launch):
    writer = launch()
    history = writer.window.history
    writer.rewrite("thx. see u. cant go. its late.")
    assert not history.indicator.isVisible()
    writer.press("Ctrl+1")
    history.pause.trigger()
    writer.press("Ctrl+1", "Ctrl+J")
    writer.select("Thank you")
    writer.type("Thank you all")
    assert history.indicator.isVisible()
    assert chosen(writer) == ["Thank you."]
    again = launch()
    again.click(again.window.history.indicator)
    again.rewrite("see u")
    again.press("Ctrl+1")
    assert chosen(again) == ["Thank you.", "See you."]


def test_the_command_line_pauses_an_open_window(writer):
    writer.rewrite("thx")
    assert main(["choices", "pause"]) == 0
    writer.press("Ctrl+1")
    assert (writer.text, writer.choices) == ("Thank you.", [])
