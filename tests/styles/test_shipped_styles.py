"""The shipped styles at work, on the small base."""

import re

import pytest

from assistant.rewriting.engine import Engine
from assistant.styles.pool import parse_blend
from assistant.userdata.options import Options

OPTIONS = Options(model="quick", runtime="onnx", candidates=2)


@pytest.fixture(scope="module")
def engine(installed):
    return Engine(installed)


def rewrite(engine, style, text):
    return engine.rewrite_in(parse_blend(style), text, OPTIONS)


@pytest.mark.parametrize(
    ("style", "text", "gone"),
    [
        ("academic", "Loads of the 12 plants died pretty fast.", r"loads|pretty"),
        ("archaic", "You have lost 12 of your sheep.", r"\byou"),
        ("casual", "I am unable to purchase the 12 tickets.", r"unable|purchase"),
        ("clean-dictation", "um we need uh 12 more more chairs", r"\bu[mh]\b|more more"),
        ("concise", "Due to the fact that it rained, 12 people left.", r"the fact"),
        ("confident", "I was just wondering if maybe we could order 12?", r"wondering|maybe"),
        ("diplomatic", "Your stupid mistake cost us 12 hours.", r"stupid"),
        ("friendly", "Send me the 12 files.", r"^send"),
        ("plain", "We shall commence utilizing the 12 vehicles.", r"commence|utiliz"),
        (
            "proofread",
            "She have recieved 12 letter from the office.",
            r"she have|recie|letter ",
        ),
    ],
)
def test_each_style_changes_the_voice_and_keeps_the_figure(engine, style, text, gone):
    output = rewrite(engine, style, text).output
    assert "12" in output
    assert not re.search(gone, output, re.IGNORECASE)


@pytest.mark.parametrize(
    "text", ["That's a pretty cool idea, isn't it?", "The library will close at 6 pm on Friday."]
)
def test_proofreading_leaves_correct_text_alone(engine, text):
    assert rewrite(engine, "proofread", text).output == text


def test_formal_text_is_not_skipped_for_another_style(engine):
    text = "The library will close at 6 pm on Friday."
    (best, *_) = rewrite(engine, "casual", text).segments[0].candidates
    assert best.text != text
    assert best.style != best.formality


def test_a_change_of_style_keeps_the_base_and_leaves_no_trace(engine):
    text = "i was just wondering if u could maybe send it"
    first, runtime = rewrite(engine, "formal", text), engine.rewriter(OPTIONS).runtime
    assert rewrite(engine, "formal:0.3,archaic:0.7", text).output != first.output
    assert rewrite(engine, "formal", text) == first
    assert engine.rewriter(OPTIONS).runtime is runtime
