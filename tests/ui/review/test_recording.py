import pytest

from assistant.cli.main import main
from assistant.results import Candidate, SegmentResult
from assistant.userdata.options import Options
from ui.review import replacing
from ui.review.recording import choice_of
from ui.review.sentence import Sentence


def chosen(writer):
    return [choice.chosen for choice in writer.choices]


@pytest.mark.parametrize("keys", ["Ctrl+Shift+C", "Ctrl+Shift+R"])
def test_copying_or_replacing_records_and_what_was_not_opened_counts_least(writer, keys):
    writer.rewrite("thx. see u. cant go. its late. All is well. bonjour tout le monde.")
    writer.pick(2)
    writer.press("F8", "Ctrl+J", "F8")
    assert writer.choices == []
    writer.press(keys)
    assert [(c.chosen, c.pick, c.rejected, c.in_bulk) for c in writer.choices] == [
        ("Please note: Thank you.", 1, False, False),
        ("see u.", None, True, False),
        ("I cannot go.", 0, False, False),
        ("It is late.", 0, False, True),
    ]
    first = writer.choices[0]
    assert (first.style, first.source, len(first.shown)) == ("formal", "thx.", 3)
    assert first.model == writer.window.styles.selection.options().model


def test_copying_again_corrects_the_choices_and_repeats_none(writer):
    writer.rewrite("thx. see u.")
    writer.press("Ctrl+Shift+C", "Ctrl+Shift+C")
    writer.pick(2)
    writer.press("Ctrl+Shift+C", "Ctrl+Shift+R")
    assert chosen(writer) == ["See you.", "Please note: Thank you."]


def test_a_half_made_sentence_that_is_abandoned_is_not_remembered(writer):
    writer.rewrite("cant make it tmrw")
    writer.press("F7", "Space")
    assert writer.result == "cant make it tomorrow."
    writer.rewrite("thx")
    writer.review.clear()
    assert writer.choices == []


def test_a_failed_save_is_told_and_the_text_is_still_replaced(writer, store):
    store.path.mkdir(parents=True)
    writer.accept("thx")
    assert writer.text == "Thank you."
    writer.wait_until(writer.view.problem.isVisible)
    assert "Your choices were not kept" in writer.view.problem.text()


def test_typing_in_a_replaced_sentence_updates_its_choice_by_itself(writer, store):
    writer.accept("😀 thx. cant go tmrw.")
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
    writer.accept("thx")
    writer.press(*keys)
    for letter in typed:
        writer.type(letter)
        writer.review.replacing.settle()
    assert chosen(writer) == [wording]


@pytest.mark.parametrize(
    ("typed", "wording"),
    [("Call Ana first. Pay it now.", None), ("Call Ana first. Pay it soon.", "Pay it soon.")],
)
def test_nor_are_those_typed_beside_a_sentence_that_was_left_as_it_was(typed, wording):
    source, offered = "Pay it now.", (Candidate("Settle.", 0, 0, 0),)
    left = Sentence.of(SegmentResult(0, len(source), source, offered, source))
    choice = choice_of(left.worded(typed), Options())
    assert (choice and choice.chosen) == wording


def test_a_rewrite_that_is_typed_over_is_not_recorded_as_picked(writer):
    writer.rewrite("thx")
    writer.press("F2", "Shift+Home")
    writer.type("Figures below.")
    writer.press("Ctrl+Shift+C")
    assert (writer.result, writer.choices) == ("Figures below.", [])


def test_an_edit_long_afterwards_is_not_a_part_of_the_choice(writer, monkeypatch):
    writer.accept("thx")
    writer.press("End", "Left")
    later = replacing.monotonic() + replacing.WATCH_SECONDS + 1
    monkeypatch.setattr(replacing, "monotonic", lambda: later)
    writer.type(" all")
    assert chosen(writer) == ["Thank you."]


def test_undo_withdraws_and_redo_records_again(writer):
    writer.accept("thx")
    writer.press("End", "Left")
    writer.type(" u")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+Shift+R")
    states = [["Thank you u.", "Thank you you."], ["Thank you u."], ["Thank you."], []]
    for state in states[:-1]:
        assert chosen(writer) == state
        writer.press("Ctrl+Z")
    assert writer.text == "thx"
    for state in states[:0:-1]:
        assert chosen(writer) == state
        writer.press("Ctrl+Shift+Z")
    assert chosen(writer) == states[0]


def test_another_document_withdraws_nothing(writer, dialogs):
    writer.accept("thx")
    writer.editor.document().setModified(False)
    writer.press("Ctrl+N")
    writer.paste("thx")
    writer.type("!")
    writer.press("Ctrl+Z")
    assert (writer.text, chosen(writer)) == ("thx", ["Thank you."])


def test_a_pause_records_nothing_shows_and_lasts(launch):
    writer = launch()
    history = writer.window.history
    assert "Recording" not in history.pause.text()
    writer.accept("thx")
    assert not history.indicator.isVisible()
    history.pause.trigger()
    writer.select("you")
    writer.type("you all")
    writer.accept("cant go")
    assert history.indicator.isVisible()
    assert chosen(writer) == ["Thank you."]
    again = launch()
    again.click(again.window.history.indicator)
    again.accept("see u")
    assert chosen(again) == ["Thank you.", "See you."]


def test_the_command_line_pauses_an_open_window(writer):
    writer.rewrite("thx")
    assert main(["choices", "pause"]) == 0
    writer.press("Ctrl+Shift+R")
    assert (writer.text, writer.choices) == ("Thank you.", [])
