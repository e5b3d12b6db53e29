from assistant.workers.client import Worker
from assistant.workers.messages import Finished
from assistant.workers.server import real_engine
from tests.paths import ROOT
from tests.ui.writer import Writer

TEXT = "cant make it tmrw, tell Priya its $4,200 not $420"


def test_the_window_rewrites_with_the_real_engine(qtbot, installed):
    with Writer(qtbot, Worker(real_engine), patience_seconds=600) as writer:
        writer.prefer(model="quick")
        writer.type(TEXT)
        writer.press("Ctrl+Return")
        writer.wait_until(writer.view.progress.isHidden)
        told = writer.view.problem.text() or writer.view.body.text()
        assert writer.review.rewriting.outcome == Finished(), told
        assert 1 <= len(writer.candidates) <= 4

        writer.click(writer.review.replace_button)
        [choice] = writer.choices
        assert (choice.model, choice.source, choice.pick) == ("quick", TEXT, 0)
        assert writer.text == choice.chosen != TEXT
        assert all(fact in writer.text for fact in ("Priya", "$4,200", "$420"))

        writer.press("Ctrl+Z")
        assert writer.text == TEXT


def test_the_shipped_scorer_underlines_slang_and_leaves_formal_prose_alone(qtbot):
    formal = (ROOT / "tests" / "cases" / "formal_prose.txt").read_text("utf-8")
    with Writer(qtbot, Worker(real_engine), Worker(real_engine), patience_seconds=600) as writer:
        live = writer.window.live
        writer.editor.setPlainText(TEXT)
        assert {"cant", "tmrw"} <= set(writer.underlined)
        assert writer.window.gauge.label.text().startswith("Informal")

        writer.editor.setPlainText(formal)
        writer.wait_until(lambda: live.is_idle)
        assert len(live.scores.findings.starts) <= len(formal.split()) / 500
        assert writer.window.gauge.label.text().startswith("Formal")
