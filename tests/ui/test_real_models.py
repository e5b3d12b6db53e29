from assistant.worker.client import Worker
from assistant.worker.messages import Finished
from assistant.worker.server import real_engine
from tests.ui.writer import Writer

TEXT = "cant make it tmrw, tell Priya its $4,200 not $420"


def test_the_window_rewrites_with_the_real_engine(qtbot, installed, store):
    with Writer(qtbot, Worker(real_engine), patience_seconds=600) as writer:
        writer.window.toolbar.model_picker.setCurrentText("Quick")
        writer.type(TEXT)
        writer.press("Ctrl+Return")
        writer.wait_until(writer.panel.progress.isHidden)
        told = writer.panel.problem.text() or writer.panel.body.text()
        assert writer.window.rewriting.outcome == Finished(), told
        assert 1 <= len(writer.cards) <= 4

        writer.click(writer.cards[0])
        [choice] = store.all()
        assert (choice.model, choice.source, choice.pick) == ("quick", TEXT, 0)
        assert writer.text == choice.chosen != TEXT
        assert all(fact in writer.text for fact in ("Priya", "$4,200", "$420"))

        writer.press("Ctrl+Z")
        assert writer.text == TEXT
