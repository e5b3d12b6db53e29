import pytest

from assistant.results import Notice, SegmentResult
from assistant.rewriting.engine import Engine
from assistant.text.edits.scope import segments_within
from assistant.text.segments.document import split
from assistant.userdata.options import Options
from assistant.workers.dictation.polishing import CLEANING, needs_cleaning, polish

SPOKEN = "The hall is booked. We meet on Monday. No wait, on Tuesday."


def calls_for(text, style, styles):
    calls = []

    def rewrite(text, options, within):
        for each in segments_within(split(text), text, within):
            calls.append((options.style, each.source))
            output = "We meet on Tuesday." if options.style == CLEANING else each.source
            yield SegmentResult(each.start, each.end, each.source, (), output)

    *_, polished = polish(text, Options(style=style), rewrite, styles)
    return calls, polished.text


def test_a_correction_is_cleaned_with_the_phrase_before_it_and_then_styled():
    assert calls_for(SPOKEN, "friendly", [CLEANING]) == (
        [
            (CLEANING, "We meet on Monday. No wait, on Tuesday."),
            ("friendly", "The hall is booked."),
            ("friendly", "We meet on Tuesday."),
        ],
        "The hall is booked. We meet on Tuesday.",
    )


@pytest.mark.parametrize(
    ("style", "styles"), [("formal", [CLEANING]), (CLEANING, [CLEANING]), ("friendly", [])]
)
def test_there_is_one_pass_where_cleaning_is_needless_or_absent(style, styles):
    calls, _ = calls_for(SPOKEN, style, styles)
    assert [each for each, _ in calls] == [style, style]


def test_a_pause_after_the_marker_does_not_part_a_correction():
    calls, _ = calls_for("We meet on Monday, no wait. Tuesday at nine.", "formal", [])
    assert calls == [("formal", "We meet on Monday, no wait, Tuesday at nine.")]


@pytest.mark.parametrize(
    ("sentence", "needs"),
    [
        ("Um, the printer is jammed.", True),
        ("The, the printer is jammed.", True),
        ("The soup was, you know, salty.", True),
        ("We parked on level 3, no, level 4.", True),
        ("Send it to Marco, I mean Lucia.", True),
        ("Do you know the way?", False),
        ("No, I like it.", False),
        ("Sorry, I can't make it.", False),
    ],
)
def test_only_fillers_and_corrections_need_cleaning(sentence, needs):
    assert needs_cleaning(sentence) is needs


def test_the_real_model_resolves_a_correction_across_two_phrases(installed):
    spoken = "Um, let's meet on Monday. No wait, Tuesday."
    *_, polished = polish(spoken, Options(model="quick"), Engine(installed).rewrite, [])
    assert "Tuesday" in polished.text
    assert not {"Monday", "Um", "wait"} & set(polished.text.replace(",", " ").split())


def test_words_lost_in_cleaning_are_still_pointed_at_after_styling():
    lost = Notice("meaning", "may drop “twice”")

    def rewrite(text, options, within):
        warnings = (lost,) if options.style == CLEANING else ()
        yield SegmentResult(0, len(text), text, (), "It jammed.", warnings)

    *_, polished = polish("Um, it jammed twice.", Options(style="plain"), rewrite, [CLEANING])
    assert polished.warnings == (lost,)
