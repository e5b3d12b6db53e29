import threading

from PySide6.QtWidgets import QApplication

from assistant.userdata.choices import readiness
from tests.workers.scripted_tuning import choose, learn
from ui.learning.prompting import REMIND_AFTER


def is_suggested(writer):
    """After a change to the stored choices."""
    prompt = writer.window.learning.prompt
    with writer.qtbot.waitSignal(prompt.counting.done, timeout=60_000):
        writer.review.recording.recorded.emit()
    return prompt.isVisible()


def test_it_is_suggested_once_and_then_only_after_many_more(launch, monkeypatch):
    threads, is_due = [], readiness.is_due

    def watched(*arguments):
        threads.append(threading.current_thread())
        return is_due(*arguments)

    monkeypatch.setattr(readiness, "is_due", watched)
    writer = launch()
    prompt = writer.window.learning.prompt
    choose(29)
    assert not is_suggested(writer)
    writer.rewrite("thx")
    writer.press("Ctrl+Shift+R")
    focused = QApplication.focusWidget()
    writer.wait_until(prompt.isVisible)
    assert "“Formal” has enough new choices" in prompt.label.text()
    assert QApplication.focusWidget() is focused
    assert threading.main_thread() not in threads
    writer.click(prompt.dismiss_button)
    assert not prompt.isVisible()

    writer = launch()
    choose(REMIND_AFTER - 1, first=100)
    assert not is_suggested(writer)
    choose(1, first=200)
    assert is_suggested(writer)
    writer.click(writer.window.learning.prompt.train_button)
    assert writer.window.learning.dialog.isVisible()
    assert not writer.window.learning.prompt.isVisible()


def test_it_goes_when_it_no_longer_holds(writer):
    choose(30)
    choose(30, "concise")
    assert is_suggested(writer)
    writer.window.styles.selection.pick("concise")
    assert not writer.window.learning.prompt.isVisible()
    assert is_suggested(writer)
    learn("concise")
    assert not is_suggested(writer)
