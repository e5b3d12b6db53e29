"""The underlines, the gauge and Insights."""

from PySide6.QtCore import QTimer

from ui.writing.marks import Layer


def underlined(writer):
    writer.wait_until(lambda: writer.window.live.is_idle)
    return writer.marked(Layer.INFORMAL)


def test_underlines_and_the_gauge_follow_the_typing(scored_writer):
    writer, gauge = scored_writer, scored_writer.window.gauge
    writer.paste("𝒜𝒜 The report is complete and correct. ")
    assert (underlined(writer), gauge.label.text()) == ([], "Formal +0.50")
    writer.type("gonna send it to u tmrw.")
    assert underlined(writer) == ["gonna send it to u tmrw."]
    assert gauge.accessibleDescription().endswith("1 informal sentence")

    writer.press("Ctrl+Home", "A", "Return")
    writer.qtbot.wait(1)
    assert writer.marked(Layer.INFORMAL) == ["gonna send it to u tmrw."]
    writer.window.commands.underlines.trigger()
    assert underlined(writer) == []
    writer.window.commands.underlines.trigger()
    writer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert underlined(writer) == []

    timers = writer.window.findChildren(QTimer)
    writer.wait_until(lambda: not any(timer.isActive() for timer in timers))


def test_scoring_goes_on_during_a_rewrite_and_marks_only_what_is_in_sight(scored_writer):
    writer = scored_writer
    writer.start("WAIT.\n\n" + "\n\n".join(f"thx for number {n}." for n in range(200)))
    assert 5 < len(underlined(writer)) < 50
    assert writer.window.gauge.label.text().endswith("200 informal sentences")
    writer.press("Ctrl+End")
    writer.wait_until(lambda: "thx for number 199." in writer.marked(Layer.INFORMAL))
    assert writer.view.progress.isVisible()


def test_a_failing_scorer_is_told_of_and_tried_again(scored_writer):
    writer = scored_writer
    writer.paste("thx UNSCORABLE.")
    assert underlined(writer) == []
    assert "the scorer is damaged" in writer.window.gauge.accessibleDescription()
    writer.editor.setPlainText("thx a lot.")
    assert underlined(writer) == ["thx a lot."]


def test_insights_plots_each_sentence_before_and_after(scored_writer):
    writer = scored_writer
    writer.rewrite("thx. see u. cant go. its late. All is well.")
    writer.press("Ctrl+2", "F8", "Ctrl+J", "F8", "F2", "X", "Ctrl+Shift+I")
    insights = writer.window.dialogs.insights
    writer.wait_until(lambda: sum(insights.preservation.counts[0]) == 5)
    writer.wait_until(lambda: sum(insights.formality.counts[0]) == 5)
    assert insights.formality.counts == (
        [0, 4, 0, 0, 0, 0, 0, 1, 0, 0],
        [0, 1, 0, 0, 0, 0, 0, 1, 3, 0],
    )
    assert insights.preservation.accessibleDescription() == (
        "Before, mean 100%. After, mean 96%. "
        "80% to 90%: 0 before, 1 after. 90% to 100%: 5 before, 4 after."
    )
    assert not insights.grab().isNull()

    writer.review.clear()
    writer.wait_until(lambda: insights.summary.text().startswith("Rewrite some text"))
