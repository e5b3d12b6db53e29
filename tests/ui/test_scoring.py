"""The underlines, the gauge and Insights."""

from PySide6.QtCore import QTimer

from ui.writing.editor import selected_text


def shown(writer):
    """The words that have an underline now, without waiting for the text to be checked."""
    spans = (span for span, _ in writer.window.fixes.underlines.shown)
    return [selected_text(writer.editor.cursor_over(span.start, span.end)) for span in spans]


def test_underlines_and_the_gauge_follow_the_typing(scored_writer):
    writer, gauge = scored_writer, scored_writer.window.gauge
    writer.paste("𝒜𝒜 The report is complete and correct. ")
    assert (writer.underlined, gauge.label.text()) == ([], "Formal +0.50")
    writer.type("We are gonna send it tmrw.")
    assert writer.underlined == ["gonna", "tmrw"]
    assert gauge.accessibleDescription().endswith("2 underlines")

    writer.press("Ctrl+Home", "A", "Return")
    writer.qtbot.wait(1)
    assert shown(writer) == ["gonna", "tmrw"]
    writer.window.commands.underlines.trigger()
    assert writer.underlined == []
    writer.window.commands.underlines.trigger()
    writer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert writer.underlined == []

    timers = writer.window.findChildren(QTimer)
    writer.wait_until(lambda: not any(timer.isActive() for timer in timers))


def test_scoring_goes_on_during_a_rewrite_and_marks_only_what_is_in_sight(scored_writer):
    writer = scored_writer
    writer.start("WAIT.\n\n" + "\n\n".join(f"Number {n}, thx." for n in range(200)))
    assert 5 < len(writer.underlined) < 50
    assert writer.window.gauge.label.text().endswith("200 underlines")
    writer.press("Ctrl+End")
    last = len(writer.text) - 1
    writer.wait_until(lambda: writer.window.fixes.underlines.shown[-1].span.end == last)
    assert writer.view.progress.isVisible()


def test_a_failing_scorer_is_told_of_and_tried_again(scored_writer):
    writer = scored_writer
    writer.paste("thx UNSCORABLE.")
    assert writer.underlined == []
    assert "the scorer is damaged" in writer.window.gauge.accessibleDescription()
    writer.editor.setPlainText("Thx for it.")
    assert writer.underlined == ["Thx"]


def test_insights_plots_each_sentence_before_and_after(scored_writer):
    writer = scored_writer
    writer.rewrite("thx. see u. cant go. its late. All is well.")
    writer.pick(2)
    writer.press("F8", "Ctrl+J", "F8", "F2", "X", "Ctrl+Shift+I")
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
