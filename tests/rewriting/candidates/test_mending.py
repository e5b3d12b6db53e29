import pytest

from assistant.rewriting.candidates.mending import mended


@pytest.mark.parametrize(
    ("source", "draft", "expected"),
    [
        ("tell noor i'm late", "Tell Nora that I am late.", "Tell Noor that I am late."),
        ("ask McAllister's son", "Ask McAlister's son.", "Ask McAllister's son."),
        ("it's $4,215, not $42", "It is $4,125, not $42.", "It is $4,215, not $42."),
        ("he said [quote1]", "He said [quote2].", "He said [quote1]."),
        ("ask <1>tsegaye</1>", "Ask <1>Tsegay</1>.", "Ask <1>Tsegaye</1>."),
    ],
)
def test_a_miscopy_is_put_back(source, draft, expected):
    assert mended(source, draft) == expected


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("tell noor i'm late", "Please tell Bartholomew that I am late."),
        ("ask dan and dana", "Please ask Dana."),
        ("see [link1] by 5", "Please see it by 1."),
    ],
)
def test_nothing_is_guessed(source, draft):
    assert mended(source, draft) == draft
