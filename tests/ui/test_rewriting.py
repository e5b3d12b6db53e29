import psutil
import pytest

from ui.review.rewriting import Phase


def test_cancel_keeps_what_has_come_and_drops_what_is_late(writer, tmp_path):
    writer.start("thx. WAIT for u.")
    writer.wait_until(lambda: writer.panel.progress.label.text() == "Rewriting… 50%")
    writer.press("Esc")
    assert not writer.panel.progress.isVisible()
    (tmp_path / "go").touch()
    writer.press("Ctrl+1")
    assert (writer.text, writer.panel.title.text()) == ("Thank you. WAIT for u.", "Stopped")
    writer.rewrite("see u")
    assert writer.panel.title.text() == "Suggestion 1 of 1"


def test_a_new_rewrite_replaces_one_under_way(writer, tmp_path):
    writer.start("thx. WAIT for u.")
    writer.wait_until(lambda: writer.cards)
    writer.start("see u")
    (tmp_path / "go").touch()
    writer.wait_for()
    writer.press("Ctrl+1")
    assert (writer.text, writer.cards) == ("See you.", [])


@pytest.mark.parametrize(
    ("text", "told"),
    [("CRASH", "Your text is safe"), ("FAIL", "The model is <b>damaged</b>."), ("BUG", "KeyError")],
)
def test_after_a_fault_the_text_is_intact_and_the_next_rewrite_works(writer, text, told):
    writer.rewrite(text)
    assert writer.text == text
    assert told in writer.panel.problem.text()
    writer.rewrite("thx")
    assert writer.cards
    assert not writer.panel.problem.isVisible()


def test_first_use_asks_shows_progress_and_goes_on(writer, tmp_path):
    (tmp_path / "missing").touch()
    writer.start("thx")
    writer.wait_for(Phase.ASKING)
    assert "1.2 GB" in writer.panel.body.text()
    assert not (tmp_path / "child").exists()
    writer.press("F6", "Space")
    writer.wait_until(lambda: writer.panel.progress.label.text() == "Downloading… 75%")
    assert writer.editor.hasFocus()
    writer.press("End")
    writer.type(" all")
    (tmp_path / "go").touch()
    writer.wait_for()
    writer.press("Ctrl+1")
    assert writer.text == "Thank you all."


def test_the_download_can_be_declined_and_cancelled(writer, tmp_path):
    (tmp_path / "missing").touch()
    writer.start("thx")
    writer.wait_for(Phase.ASKING)
    writer.click(writer.panel.decline_button)
    assert not writer.panel.download_button.isVisible()
    writer.press("Ctrl+Return")
    writer.wait_for(Phase.ASKING)
    writer.click(writer.panel.download_button)
    writer.wait_until((tmp_path / "child").exists)
    writer.press("Esc", "Ctrl+Return")
    writer.wait_for(Phase.ASKING)


def test_blank_text_is_not_sent(writer):
    writer.start(" \n ")
    assert writer.review.rewriting.phase is Phase.IDLE
    assert writer.status == "Write something first."


def test_picking_another_model_asks_about_that_one(writer, tmp_path):
    (tmp_path / "missing").touch()
    writer.window.toolbar.model_picker.setCurrentText("Best")
    writer.start("thx")
    writer.wait_for(Phase.ASKING)
    (tmp_path / "missing").unlink()
    writer.window.toolbar.model_picker.setCurrentText("Quick")
    writer.wait_for()
    writer.press("Ctrl+1")
    assert writer.choices[0].model == "quick"


def test_a_first_candidate_shows_while_the_others_are_written(writer, tmp_path):
    writer.start("thx GLIMPSE WAIT.")
    writer.wait_until(writer.panel.glimpse.isVisible)
    assert "Please note: Thank you" in writer.panel.glimpse.document.toPlainText()
    (tmp_path / "go").touch()
    writer.wait_for()
    assert (writer.panel.glimpse.isVisible(), len(writer.cards)) == (False, 3)


def test_the_sentence_at_the_caret_is_prepared_in_a_pause(writer, tmp_path):
    if (battery := psutil.sensors_battery()) and not battery.power_plugged:
        pytest.skip("nothing is prepared on battery")
    writer.rewrite("thx.")
    writer.press("Ctrl+1")
    writer.editor.setFocus()
    writer.press("Ctrl+End")
    writer.type(" see u")
    writer.wait_until(lambda: (tmp_path / "written").read_text("utf-8") == "see u")
    assert (writer.text, writer.cards) == ("Thank you. see u", [])
