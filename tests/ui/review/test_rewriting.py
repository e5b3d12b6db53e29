import psutil
import pytest

from ui.review.rewriting import Phase


def test_stop_keeps_what_has_come_and_drops_what_is_late(writer, tmp_path):
    writer.start("thx. WAIT for u.")
    writer.wait_until(lambda: "Thank" in writer.result)
    writer.press("Esc")
    assert not writer.view.progress.isVisible()
    assert writer.view.status.text() == "Not finished. The rest is as you wrote it."
    (tmp_path / "go").touch()
    writer.press("Ctrl+Shift+R")
    assert writer.text == "Thank you. WAIT for u."


def test_a_new_rewrite_replaces_one_under_way(writer, tmp_path):
    writer.start("thx. WAIT for u.")
    writer.wait_until(lambda: "Thank" in writer.result)
    writer.start("see u")
    (tmp_path / "go").touch()
    writer.wait_for()
    assert writer.result == "See you."


@pytest.mark.parametrize(
    ("text", "told"),
    [("CRASH", "Your text is safe"), ("FAIL", "The model is <b>damaged</b>."), ("BUG", "KeyError")],
)
def test_after_a_fault_the_text_is_intact_and_the_next_rewrite_works(writer, text, told):
    writer.rewrite(text)
    assert (writer.text, writer.result) == (text, None)
    assert told in writer.view.problem.text()
    writer.rewrite("thx")
    assert (writer.result, writer.view.problem.isVisible()) == ("Thank you.", False)


def test_asking_for_more_does_not_make_a_failed_rewrite_look_complete(writer):
    writer.rewrite("thx. FAIL. see u.")
    writer.press("F8", "F4")
    writer.wait_until(lambda: len(writer.candidates) == 7)
    assert writer.view.status.text().startswith("Not finished")


def test_first_use_asks_shows_progress_and_goes_on(writer, tmp_path):
    (tmp_path / "missing").touch()
    writer.start("thx")
    writer.wait_for(Phase.ASKING)
    assert "1.2 GB" in writer.view.body.text()
    assert not (tmp_path / "child").exists()
    writer.press("F6", "Space")
    writer.wait_until(lambda: writer.view.status.text() == "Downloading… 75%")
    assert writer.editor.hasFocus()
    writer.press("End")
    writer.type(" all")
    writer.window.toolbar.style_picker.setCurrentText("Plain")
    assert writer.review.rewriting.phase is Phase.INSTALLING
    (tmp_path / "go").touch()
    writer.wait_for()
    assert writer.result == "[plain] Thank you all."


def test_the_download_can_be_declined_and_cancelled(writer, tmp_path):
    (tmp_path / "missing").touch()
    writer.start("thx")
    writer.wait_for(Phase.ASKING)
    writer.click(writer.view.decline_button)
    assert (writer.view.download_button.isVisible(), writer.result) == (False, None)
    writer.press("Ctrl+Return")
    writer.wait_for(Phase.ASKING)
    writer.click(writer.view.download_button)
    writer.wait_until((tmp_path / "child").exists)
    writer.press("Esc", "Ctrl+Return")
    writer.wait_for(Phase.ASKING)


def test_blank_text_is_not_sent(writer):
    writer.start(" \n ")
    assert writer.review.rewriting.phase is Phase.IDLE
    assert writer.status == "Write something first."


def test_picking_another_model_asks_about_that_one(writer, tmp_path):
    (tmp_path / "missing").touch()
    writer.prefer(model="best")
    writer.start("thx")
    writer.wait_for(Phase.ASKING)
    (tmp_path / "missing").unlink()
    writer.click(writer.review.models_button)
    writer.window.dialogs.preferences.general.model.setCurrentText("Quick")
    writer.wait_for()
    writer.click(writer.review.copy_button)
    assert writer.choices[0].model == "quick"


def test_the_sentence_at_the_caret_is_prepared_in_a_pause(writer, tmp_path):
    if (battery := psutil.sensors_battery()) and not battery.power_plugged:
        pytest.skip("nothing is prepared on battery")
    writer.accept("thx.")
    writer.press("Ctrl+End")
    writer.type(" see u")
    writer.wait_until(lambda: (tmp_path / "written").read_text("utf-8") == "see u")
    assert (writer.text, writer.result) == ("Thank you. see u", None)


def test_the_model_loads_as_the_user_types(writer, tmp_path):
    writer.type("thx")
    writer.wait_until((tmp_path / "loaded").exists)
    assert not (tmp_path / "written").exists()
