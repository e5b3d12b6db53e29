import pytest

from assistant.text.words.lexicon import expand


@pytest.mark.parametrize(
    ("text", "expanded"),
    [
        ("cant make it tmrw", "can't make it tomorrow"),
        ("Pls call b4 5, THX", "Please call before 5, thanks"),
        ("r u w/Sam or w/out", "are you with Sam or without"),
        ("y’all <1>dont</1> [link1]", "you all <1>don't</1> [link1]"),
        ("late cuz of rain", "late because of rain"),
    ],
)
def test_text_speak_is_spelled_out(text, expanded):
    assert expand(text) == expanded


@pytest.mark.parametrize(
    "text",
    [
        "my cuz is in room b4 for a 2day course",
        "Tho and Jony Ive saw Angkor Wat",
        "the u.s. did a u turn, u-boat or not",
        "jk rowling is the no1 RN, w/e",
        "ill take its ur 2 4",
    ],
)
def test_other_readings_are_left_alone(text):
    assert expand(text) == text


def test_rough_figures_and_reported_speech_are_spelled_out():
    assert expand("it's $40ish, she was like [quote1]") == "it's about $40, she said [quote1]"
    assert expand("it was like new, and went [link1]") == "it was like new, and went [link1]"
