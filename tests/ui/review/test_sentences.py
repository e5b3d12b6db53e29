"""Working on one sentence of the result."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from assistant.results import Candidate, Notice, SegmentResult
from ui.review.rewriting import Phase
from ui.review.sentence import Sentence
from ui.review.sentence_panel import SentencePanel
from ui.wording import scores_in_words
from ui.writing.marks import Layer

SOURCE = "😀 cant make it tmrw though thx."


def test_a_click_shows_the_ranked_alternatives_with_scores_in_words(writer):
    writer.rewrite("thx. cant go tmrw.")
    assert not writer.panel.isVisible()
    writer.click_on("tomorrow")
    writer.wait_for_alternatives()
    assert writer.highlighted == "cant go tmrw."
    assert [(row.wording.text, row.accessibleDescription()) for row in writer.panel.rows] == [
        ("cant go tmrw.", "Keep mine"),
        ("I cannot go tomorrow.", "Formal +0.62, Same meaning 97%"),
        ("Please note: I cannot go tomorrow.", "Formal +0.71, Close in meaning 84%"),
        ("That is all.", "This one drops $420. Neutral −0.20, Check the meaning 10%"),
    ]
    writer.click(writer.panel.rows[2])
    assert writer.result == "Thank you. Please note: I cannot go tomorrow."
    assert [row.isChecked() for row in writer.panel.rows] == [False, False, True, False]
    writer.click(writer.panel.rows[0])
    assert (writer.result, writer.text) == ("Thank you. cant go tmrw.", "thx. cant go tmrw.")
    writer.press("Esc")
    assert not writer.panel.isVisible()


def test_everything_works_from_the_keyboard(writer):
    writer.rewrite("thx. All is well. see u. cant go.")
    writer.press("F8", "F8", "F8", "Shift+F8")
    assert writer.highlighted == "see u."
    writer.press("Ctrl+J", "F8")
    writer.wait_for_alternatives()
    writer.press("F6", "F6", "Down", "Return")
    assert writer.result == "Thank you. All is well. see u. Please note: I cannot go."
    writer.press("F6")
    assert writer.window.toolbar.style_picker.hasFocus()
    writer.press("F6", "F6", "Ctrl+Home")
    writer.press("Right")
    assert writer.highlighted == "thx."


def test_each_decision_is_undone_wherever_the_keyboard_is(writer):
    writer.paste("thx. see u.")
    writer.press("Ctrl+Return")
    writer.wait_for()
    writer.press("Ctrl+J", "F8")
    writer.pick(2)
    writer.press("F2")
    writer.type("..")
    for focus, result in (
        (writer.view.editor, "thx. Please note: See you."),
        (writer.panel.original, "thx. See you."),
        (writer.editor, "Thank you. See you."),
    ):
        focus.setFocus()
        writer.press("Ctrl+Z")
        assert (writer.text, writer.result) == ("thx. see u.", result)
    writer.press("Ctrl+Shift+Z")
    assert writer.result == "thx. See you."
    writer.panel.original.setFocus()
    writer.press("Ctrl+Z", "Ctrl+Z")
    assert writer.text == ""


def test_single_changes_are_left_out_and_put_back(writer):
    writer.rewrite(f"{SOURCE} see u.")
    writer.press("F7")
    changes = writer.panel.changes
    listed = ["cant → I cannot", "tmrw → tomorrow", "thx → thank you"]
    assert [changes.item(row).text() for row in range(changes.count())] == listed
    writer.press("Space", "Down", "Return", "Up", "Space")
    assert writer.result == "😀 I cannot make it tmrw though thank you. See you."
    place = changes.visualItemRect(changes.item(2)).center()
    writer.qtbot.mouseClick(changes.viewport(), Qt.MouseButton.LeftButton, pos=place)
    writer.press("Ctrl+Shift+C")
    choice = writer.choices[0]
    assert (choice.chosen, choice.pick) == ("😀 I cannot make it tmrw though thx.", 0)


def test_a_change_of_punctuation_is_listed_with_the_word_before_it(writer):
    changes = writer.panel.changes
    changes.present(Sentence("It works, ill go now", "It works. I will go now."))
    listed = [changes.item(row).text() for row in range(changes.count())]
    assert listed == ["works, ill → works. I will", "now → now."]


WORDS = st.sampled_from(["thx", "u", "😀", "𝒜", "é", ".", " ", "\u00a0", "\t", "\r\n", "\n"])


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(WORDS, max_size=14).map("".join))
def test_leaving_out_every_change_gives_back_the_text(writer, dialogs, text):
    dialogs.path.write_bytes(f"thx {text}".encode())
    writer.press("Ctrl+N", "Ctrl+O", "Ctrl+Return")
    writer.wait_for()
    assert writer.result != writer.text
    for index in range(len(writer.review.rewriting.review.sentences)):
        writer.view.open_sentence(index)
        for row in range(writer.panel.changes.count()):
            writer.panel.changes.itemClicked.emit(writer.panel.changes.item(row))
    assert writer.result == writer.text


def test_the_result_is_typed_in_within_and_between_sentences(writer):
    writer.rewrite("thx. see u.")
    writer.click_on("Thank")
    writer.press("F2", "Left")
    writer.type(" all")
    assert (writer.panel.title.text(), writer.panel.own.isChecked()) == ("Your own wording", True)
    writer.press("Ctrl+End")
    writer.type(" Bye now.")
    writer.click_on("See")
    writer.pick(2)
    writer.press("Ctrl+Shift+R")
    assert writer.text == "Thank you all. Please note: See you. Bye now."
    assert [c.chosen for c in writer.choices] == ["Thank you all.", "Please note: See you."]


def test_the_users_own_wording_is_checked_even_while_the_rest_waits(writer, tmp_path):
    writer.start("thx for 420. WAIT see u.")
    writer.wait_until(lambda: "Thank" in writer.result)
    writer.press("F2", "Left", "Backspace")
    assert writer.panel.own.accessibleDescription() == "Not checked yet"
    writer.qtbot.waitUntil(lambda: writer.view.sentence_jobs._checking is not None)
    (tmp_path / "go").touch()
    writer.wait_until(writer.view.doubtful_button.isVisible)
    assert writer.panel.reason.text() == "Your wording drops 420."
    writer.wait_for()
    writer.type("0 all")
    writer.wait_until(lambda: "Same meaning" in writer.panel.own.accessibleDescription())
    assert writer.result == "Thank you for 420 all. WAIT see you."
    assert not writer.view.doubtful_button.isVisible()


def asked(folder):
    return (folder / "asked").read_text("utf-8").splitlines()


def test_only_a_sentence_that_is_opened_gets_alternatives_and_its_text_stays(writer, tmp_path):
    writer.rewrite("thx. see u. cant go BETTER.")
    assert asked(tmp_path) == ["1 thx.", "1 see u.", "1 cant go BETTER."]
    writer.press("F8", "F8", "Ctrl+2", "F8")
    assert writer.panel.waiting.isVisible()
    assert [(row.wording.text, row.isChecked()) for row in writer.candidates] == [
        ("I cannot go BETTER.", True),
        ("Please note: I cannot go BETTER.", False),
        ("That is all.", False),
    ]
    assert asked(tmp_path)[3:] == ["4 cant go BETTER."]
    assert writer.result == "Thank you. See you. I cannot go BETTER."
    assert (writer.panel.waiting.isVisible(), writer.status) == (False, "")


def test_keep_mine_holds_when_the_alternatives_come(writer):
    writer.rewrite("thx. see u.")
    writer.press("Ctrl+J")
    assert (len(writer.candidates), writer.result) == (3, "thx. See you.")


def test_alternatives_go_ahead_of_the_rest(writer, tmp_path):
    writer.start("thx. WAIT for u. cant go.")
    writer.wait_until(lambda: "Thank" in writer.result)
    writer.press("F8")
    writer.wait_until(lambda: writer.view.sentence_jobs._is_searching())
    (tmp_path / "go").touch()
    writer.wait_for()
    assert asked(tmp_path).index("4 thx.") < asked(tmp_path).index("1 cant go.")
    assert (writer.result, len(writer.candidates)) == ("Thank you. WAIT for you. I cannot go.", 3)


def test_alternatives_that_fail_are_told_of_and_tried_again_only_on_reopening(writer):
    writer.rewrite("thx LONELY.")
    assert (len(writer.candidates), writer.status) == (1, "There is no other.")
    writer.press("Esc", "F8")
    assert writer.panel.waiting.isVisible()


@pytest.mark.parametrize(
    ("kept", "warnings", "words"),
    [
        (0.5, (), "Freely reworded 50%"),
        (0.95, (Notice("informal", "still says “u”"),), "Same meaning 95%"),
        (0.95, (Notice("meaning", "may drop “not”"),), "Check the meaning 95%"),
    ],
)
def test_only_a_warning_asks_to_check_the_meaning(kept, warnings, words):
    assert scores_in_words(Candidate("", 0, kept, 0, warnings), with_style=False)[1] == words


def test_one_key_steps_through_only_the_doubtful_sentences(writer):
    writer.rewrite("thx. RISKY cant go. see u.\nbonjour à tous.\nits RISKY.")
    assert writer.view.doubtful_button.text() == "2 to check"
    assert writer.marked_in_result(Layer.DOUBTFUL) == ["RISKY I cannot go.", "It is RISKY."]
    for marked in (writer.marked_in_result, writer.marked):
        assert marked(Layer.DOUBTFUL_WORDS) == ["RISKY"] * 2
    for source in ("RISKY cant go.", "its RISKY.", "RISKY cant go."):
        writer.press("F5")
        assert (writer.highlighted, writer.panel.reason.text()) == (
            source,
            "The rewrite drops a name.",
        )
    writer.click(writer.panel.approve_button)
    writer.press("Ctrl+Shift+C")
    assert writer.status == "Copied, with 1 sentence still marked to check."
    writer.press("F5")
    writer.pick(2)
    assert not writer.view.doubtful_button.isVisible()


def test_a_sentence_that_was_left_alone_says_why(writer):
    writer.rewrite("All is well. bonjour tout le monde.\n> thx all")
    assert writer.marked_in_result(Layer.MUTED) == ["bonjour tout le monde.", "> thx all"]
    writer.click_on("thx")
    assert writer.panel.reason.text().startswith("Quoted from someone else. To rewrite it")
    writer.click_on("monde")
    assert (writer.panel.title.text(), writer.panel.reason.text()) == (
        "Left alone",
        "Is not English.",
    )
    writer.click_on("well")
    assert writer.panel.title.text() == "No change was needed"
    assert not writer.review.replace_button.isEnabled()


def test_asking_for_more_adds_candidates_up_to_ten(writer):
    writer.rewrite("thx")
    shown = [len(writer.candidates)]
    while writer.panel.more_button.isEnabled():
        writer.press("F4")
        shown.append(len(writer.candidates))
    assert (shown, writer.status) == ([3, 7, 9], "Found 2 more rewrites.")
    writer.press("Ctrl+9")
    assert writer.result == "9: Thank you."


def test_asking_for_more_goes_ahead_of_the_rest_which_then_follows(writer, tmp_path):
    writer.start("thx. WAIT for u. cant go.")
    writer.wait_until(lambda: "Thank" in writer.result)
    writer.press("F8", "F4")
    writer.type("Hi. ")
    assert writer.review.rewriting.phase is Phase.REWRITING
    (tmp_path / "go").touch()
    writer.wait_for()
    assert writer.result == "Hi. Thank you. WAIT for you. I cannot go."
    writer.click_on("Thank")
    assert len(writer.candidates) == 7


def test_an_earlier_choice_is_labelled_as_one(writer):
    result = SegmentResult(0, 3, "thx", (Candidate("Ta.", 0, 1, 1),), "Ta.", remembered=True)
    panel = SentencePanel(writer.window.commands.review)
    panel.present(Sentence.of(result), with_style=False)
    assert panel.candidates[0].accessibleDescription().startswith("You chose this before")
