import json

import psutil
import pytest
from PySide6.QtWidgets import QApplication, QLabel

from assistant.styles.pool import styles
from assistant.training.creation.spec import MAX_EXAMPLES
from assistant.userdata.drafts.new_style import load_style_draft, style_draft_path
from tests.training.creation.made_up import PAIRS
from ui.preferences import Preferences
from ui.styles.creation.making import Step

CELLS = "".join(f"{source}\t{target}\r\n" for source, target in PAIRS)


@pytest.fixture
def dialog(writer, open_dialog):
    return open_dialog(writer, "Ctrl+Shift+N")


def fill(writer, dialog, description=""):
    writer.type("Pirate")
    dialog.form.description.setText(description)
    dialog.form.table.setFocus()
    writer.paste(CELLS)


def go_on(writer, dialog, step):
    writer.click(dialog.next_button)
    writer.wait_until(lambda: dialog.making.step is step)


def report(dialog):
    QApplication.processEvents()
    return "\n".join(each.text() for each in dialog.report.findChildren(QLabel) if each.isVisible())


def workers():
    return [p for p in psutil.Process().children() if "spawn_main" in " ".join(p.cmdline())]


def test_a_style_trains_while_rewriting_goes_on(writer, dialog, dialogs, tmp_path, open_dialog):
    fill(writer, dialog, "WAIT")
    go_on(writer, dialog, Step.ASKING)
    assert "12 examples" in report(dialog)
    writer.press("Return")
    writer.wait_until(dialog.time_left.text)
    assert dialog.time_left.text() == "About 3 minutes left"
    assert "Concise\n30%" in report(dialog)
    assert "Mixed: The " in report(dialog)

    writer.press("Esc")
    with writer.qtbot.waitActive(writer.window):
        writer.window.activateWindow()
    writer.rewrite("thx")
    assert writer.result
    indicator = writer.window.styles.indicator
    assert indicator.text() == "Making “Pirate”: about 3 minutes left"
    assert not writer.window.close()
    assert "still being trained" in dialogs.said[0]

    running = len(workers())
    (tmp_path / "go").touch()
    writer.wait_until(lambda: indicator.text() == "“Pirate” is ready")
    assert len(workers()) == running - 1
    assert writer.window.toolbar.style_picker.findText("Pirate") > 0
    writer.click(indicator)
    assert "Trained: The " in report(dialog)
    assert "from 1.84 down to 0.92" in report(dialog)
    writer.click(dialog.next_button)
    assert writer.window.toolbar.style_picker.currentText() == "Pirate"
    assert not any((dialog.isVisible(), indicator.isVisible(), dialog.form.has_examples))


def test_the_gallery_retrains_and_typed_examples_stay(writer, dialog, add_style, open_dialog):
    fill(writer, dialog)
    writer.press("Esc")
    lines = (json.dumps({"source": source, "target": target}) for source, target in PAIRS)
    (add_style("Judge", ["medium"]) / "pairs.jsonl").write_text("\n".join(lines))
    writer.window.styles.selection.pick("Judge")
    assert Preferences().options().model == "medium"
    gallery = open_dialog(writer, "Ctrl+T")
    assert gallery.tiles["formal"].retrain_button is None
    button = gallery.tiles["Judge"].retrain_button
    assert button.text() == "Retrain for Quick…"
    button.setFocus()
    writer.press("Return")
    writer.wait_until(lambda: dialog.making.step is Step.ASKING)
    assert "“Judge” from 12 examples, for the Quick model" in report(dialog)
    go_on(writer, dialog, Step.DONE)
    writer.click(dialog.next_button)
    assert styles()["Judge"].bases == ("medium", "quick")
    assert Preferences().options().model == "quick"
    assert dialog.form.spec().pairs == PAIRS
    assert dialog.title.text().startswith("Step 1")


def test_an_error_a_crash_and_cancel_lose_nothing(writer, dialog, dialogs, home):
    fill(writer, dialog, "CRASH")
    dialog.form.name.setText("Formal")
    writer.click(dialog.next_button)
    assert "choose another name" in dialog.problem.text()
    dialog.form.name.setText("Pirate")
    go_on(writer, dialog, Step.ASKING)
    go_on(writer, dialog, Step.WRITING)
    assert "ended unexpectedly" in dialog.problem.text()
    indicator = writer.window.styles.indicator
    assert indicator.text() == "“Pirate” was not made"
    dialog.close()
    assert not indicator.isVisible()
    dialog.show()

    dialog.form.description.setText("WAIT")
    go_on(writer, dialog, Step.ASKING)
    go_on(writer, dialog, Step.TRAINING)
    writer.wait_until(dialog.time_left.text)
    dialog.cancel.trigger()
    assert dialog.form.isVisible()
    assert dialog.form.spec().pairs == PAIRS
    assert not workers()
    assert not list((home / "styles").glob("*/"))


def test_examples_survive_quitting_with_a_cell_still_open(writer, dialog, launch, open_dialog):
    fill(writer, dialog, "Talks like one")
    dialog.form.samples.setPlainText("Arr, the sea be wide.")
    writer.type("h")
    writer.type("alf")
    assert writer.window.close()
    form = open_dialog(launch(), "Ctrl+Shift+N").form
    assert (form.name.text(), form.description.text()) == ("Pirate", "Talks like one")
    assert form.table.rows() == [*PAIRS, ("half", ""), ("", "")]
    assert form.samples.toPlainText() == "Arr, the sea be wide."


def test_examples_are_on_disk_before_any_crash_and_go_when_deleted(writer, dialog):
    fill(writer, dialog)
    writer.wait_until(style_draft_path().exists)
    assert load_style_draft(style_draft_path()).pairs == PAIRS
    dialog.form.table.empty()
    writer.wait_until(lambda: not style_draft_path().exists())


def test_quitting_asks_if_the_examples_cannot_be_saved(writer, dialog, dialogs):
    style_draft_path().mkdir(parents=True)
    fill(writer, dialog)
    assert not writer.window.close()
    assert "cannot be saved" in dialogs.said[0]
    dialogs.answer = "Quit"


def test_samples_are_imported_and_a_download_needs_consent(writer, dialog, dialogs, tmp_path):
    (tmp_path / "missing").touch()
    (tmp_path / "go").touch()
    dialogs.path.write_text(" ".join(target for _, target in PAIRS))
    writer.type("Pirate")
    dialog.form.table.append(PAIRS[:1])
    dialog.form.kinds.setCurrentIndex(1)
    writer.click(dialog.form.import_button)
    writer.click(dialog.next_button)
    assert "still being read" in dialog.problem.text()
    writer.wait_until(lambda: not dialog.form.reading.is_running)
    go_on(writer, dialog, Step.ASKING)
    assert "1.2 GB" in report(dialog)
    assert dialog.next_button.accessibleName() == "Download and Train"
    assert (tmp_path / "missing").exists()
    go_on(writer, dialog, Step.DONE)
    assert "Pirate" in styles()

    writer.click(dialog.another_button)
    assert dialog.form.table.isVisible()
    assert (dialog.form.table.rows()[0], dialog.form.samples.toPlainText()) == (PAIRS[0], "")
    assert writer.window.close()
    kept = load_style_draft(style_draft_path())
    assert (kept.pairs, kept.samples) == (PAIRS[:1], "")


def test_pairs_are_typed_pasted_and_imported(writer, dialog, dialogs):
    table, dialogs.answer = dialog.form.table, "Quit"
    writer.type("Pirate")
    table.setFocus()
    for text in ("hello", "ahoy", "yes"):
        writer.type(text[0])
        writer.type(text[1:])
        writer.press("Return")
        QApplication.processEvents()
    assert table.rows() == [("hello", "ahoy"), ("yes", ""), ("", "")]
    writer.click(dialog.next_button)
    assert dialog.problem.text().startswith("Row 2 has only one side")
    writer.paste('"Aye," he said')
    writer.press("F2")
    writer.paste('"two\nlines"\tone line\t\n\nshe said "no"\tnay\n')
    writer.paste("1\tone\ttwo")
    assert "3 columns" in dialog.problem.text()

    dialogs.path.write_text("before;after\nthe cup is full;the cup be full\n", "utf-16")
    writer.click(dialog.form.import_button)
    writer.wait_until(lambda: not dialog.form.reading.is_running)
    assert dialog.form.spec().pairs == (
        ("hello", "ahoy"),
        ("yes", '"Aye," he said'),
        ("two lines", "one line"),
        ('she said "no"', "nay"),
        ("the cup is full", "the cup be full"),
    )
    assert dialog.form.tally.text() == "5 pairs of at least 10"
    go_on(writer, dialog, Step.WRITING)
    assert "10" in dialog.problem.text()


def test_a_paste_keeps_the_pairs_that_are_there_and_has_a_limit(writer, dialog):
    fill(writer, dialog)
    table = dialog.form.table
    table.setCurrentCell(1, 1)
    writer.paste("hello\tahoy")
    writer.paste("yes\taye")
    expected = [PAIRS[0], ("hello", "ahoy"), ("yes", "aye"), *PAIRS[1:], ("", "")]
    assert table.rows() == expected
    writer.paste("no\tnay\n" * (MAX_EXAMPLES + 1))
    assert "at most 5,000" in dialog.problem.text()
    assert table.rows() == expected


def test_a_long_name_does_not_widen_the_window(writer, dialog, dialogs):
    fill(writer, dialog, "WAIT")
    dialogs.answer = "Quit"
    dialog.form.name.setText("W" * 40)
    go_on(writer, dialog, Step.ASKING)
    go_on(writer, dialog, Step.TRAINING)
    writer.wait_until(dialog.time_left.text)
    indicator = writer.window.styles.indicator
    assert indicator.text().endswith("3 minutes left")
    assert indicator.sizeHint().width() < 400
    assert writer.window.close()
    assert not workers()
