import psutil
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from assistant.styles.pool import find_style
from assistant.styles.versions import history
from assistant.training.reports import TrainingStep
from assistant.userdata.choices.readiness import FEWEST
from tests.workers.scripted_tuning import ADJUSTED, LOSSES, TRIAL, choose
from ui.learning.curve import LossCurve
from ui.learning.training import Step


def open_training(writer, step=Step.ASKING):
    writer.press("Ctrl+Shift+T")
    dialog = writer.window.learning.dialog
    writer.wait_until(lambda: dialog.training.step is step)
    return dialog


def go_on(writer, dialog, step):
    writer.click(dialog.next_button)
    writer.wait_until(lambda: dialog.training.step is step)


def train_halfway(writer, dialog):
    writer.click(dialog.next_button)
    writer.wait_until(lambda: len(dialog.report.curve.steps) == 4)


def back_to_the_text(writer):
    with writer.qtbot.waitActive(writer.window):
        writer.window.activateWindow()


def page(dialog):
    QApplication.processEvents()
    return "\n".join(each.text() for each in dialog.page.findChildren(QLabel) if each.isVisible())


def workers():
    return [p for p in psutil.Process().children() if "spawn_main" in " ".join(p.cmdline())]


def in_use():
    return history(find_style("formal"), "quick").active


def test_it_trains_while_rewriting_goes_on(writer, dialogs, tmp_path):
    choose(12)
    (tmp_path / "script").write_text("WAIT")
    dialog = open_training(writer)
    for fact in ("Formal, for the Quick model", "12 choices", "The CPU", "minute", " GB"):
        assert fact in page(dialog)
    assert not workers()
    assert all(button.accessibleName() for button in dialog.findChildren(QAbstractButton))

    writer.press("Return")
    writer.wait_until(lambda: len(dialog.report.curve.steps) == 4)
    assert [step.loss for step in dialog.report.curve.steps] == list(LOSSES[:4])
    assert dialog.report.curve.isVisible()
    assert dialog.progress.label.text() == "Training… 67%"
    assert dialog.time_left.text() == "About 3 minutes left"
    assert dialog.problem.text() == ADJUSTED

    writer.press("Esc")
    back_to_the_text(writer)
    writer.rewrite("thx")
    assert writer.result
    learning = writer.window.learning
    assert learning.indicator.text() == "Training “Formal”: about 3 minutes left"
    assert not writer.window.close()
    assert "still being trained on your choices" in dialogs.said[0]
    learning.show_versions.trigger()
    assert "being trained" in learning.versions.note.text()

    running = len(workers())
    (tmp_path / "go").touch()
    writer.wait_until(lambda: dialog.training.step is Step.DONE)
    assert learning.indicator.text() == "“Formal” has learned from you"
    assert len(workers()) == running - 1
    assert learning.versions.back_button.isEnabled()
    writer.click(learning.indicator)
    assert dialog.title.text() == "Version 1 of “Formal” was kept and put to use"
    for fact in ("does better", "1.84 before, 0.92 after", "11 of 12 before, 12 after"):
        assert fact in page(dialog)
    rows = ("Text", TRIAL.source, "Before", TRIAL.before, "After", TRIAL.after, "Yours")
    assert "\n".join((*rows, TRIAL.target)) in page(dialog)
    writer.click(dialog.close_button)
    assert not learning.indicator.isVisible()


def test_too_few_choices_then_a_download_and_a_discarded_adapter(writer, tmp_path):
    choose(3)
    choose(20, "concise")
    dialog = open_training(writer, Step.REFUSED)
    assert str(FEWEST) in dialog.problem.text()

    choose(9, first=3)
    (tmp_path / "missing").touch()
    (tmp_path / "go").touch()
    (tmp_path / "script").write_text("WORSE")
    go_on(writer, dialog, Step.ASKING)
    assert not dialog.problem.isVisible()
    assert "1.2 GB" in page(dialog)
    assert dialog.next_button.accessibleName() == "Download and Train"
    assert (tmp_path / "missing").exists()
    go_on(writer, dialog, Step.DONE)
    assert dialog.title.text() == "The new adapter was discarded, so “Formal” is unchanged"
    assert "does no better" in page(dialog)
    assert in_use() is None


def test_a_crash_cancel_and_quitting_each_leave_a_run_to_resume(writer, dialogs, tmp_path):
    choose(12)
    (tmp_path / "script").write_text("CRASH")
    dialog = open_training(writer)
    assert dialog.next_button.accessibleName() == "Train"
    writer.click(dialog.next_button)
    writer.click(dialog.close_button)
    indicator = writer.window.learning.indicator
    writer.wait_until(lambda: dialog.training.step is Step.ASKING)
    assert indicator.text() == "Training “Formal” was cut short"
    writer.click(indicator)
    assert "ended unexpectedly" in dialog.problem.text()
    assert "resumes" in page(dialog)
    assert dialog.next_button.accessibleName() == "Resume"

    (tmp_path / "script").write_text("WAIT")
    train_halfway(writer, dialog)
    assert "ended unexpectedly" not in dialog.problem.text()
    dialog.cancel.trigger()
    writer.wait_until(lambda: dialog.training.step is Step.ASKING)
    assert not any((workers(), dialog.problem.isVisible(), indicator.isVisible()))

    train_halfway(writer, dialog)
    dialogs.answer = "Quit"
    assert writer.window.close()
    assert not any((workers(), dialog.isVisible(), in_use()))
    assert len(writer.choices) == 12


def test_forgetting_everything_stops_a_run(writer, dialogs, tmp_path, home):
    choose(12)
    (tmp_path / "script").write_text("WAIT")
    dialog = open_training(writer)
    train_halfway(writer, dialog)
    dialogs.answer = "Forget Everything"
    writer.window.history.forget.trigger()
    writer.wait_until(lambda: dialog.training.step is Step.IDLE)
    assert not any((writer.choices, workers(), in_use(), list(home.rglob("unfinished"))))


def test_closing_before_the_forecast_leaves_no_process(writer):
    writer.press("Ctrl+Shift+T")
    writer.window.learning.dialog.close()
    assert not workers()
    assert not writer.window.learning.indicator.isVisible()


def test_the_curve_is_described_and_passes_over_a_step_that_overflowed(qtbot):
    curve = LossCurve()
    qtbot.addWidget(curve)
    losses = {5: 1.5, 6: float("inf"), 7: 0.0, 8: float("nan")}
    curve.present([TrainingStep("Training", n, 9, 1, loss) for n, loss in losses.items()])
    assert curve.accessibleDescription() == "1.50 at step 5 of 9, then 0.00 at step 7 of 9"
    drawn = curve.grab().toImage()
    curve.present([])
    assert curve.grab().toImage() != drawn
