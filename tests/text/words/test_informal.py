import pytest

from assistant.text.words.informal import informal_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We can’t come, and it's late.", ["can’t", "it's"]),
        ("Send it tmrw pls.", ["tmrw", "pls"]),
        ("That was funny hahaha 😂", ["hahaha", "😂"]),
        ("Um, it is sooo late!!", ["Um", "sooo", "!!"]),
        ("They screwed up, and i am pissed.", ["screwed up", "i", "pissed"]),
        ("The vendor dropped the ball :(", ["dropped the ball", ":("]),
        ("It is <1>pretty good</1>.", ["pretty good"]),
    ],
)
def test_informal_words_are_given_as_typed(text, words):
    assert informal_words(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The committee's report cannot be published before 10 a.m.",
        "Henry VIII is discussed in part (i) and in section iii.",
        "What kind of evidence did Guy take to the ER?",
        "Apply 2 L/ha to the 9 ha.",
        "Store the sample in a cool place (see [link1]).",
        "The so-called 'twin' study gives x*y for each parking lot.",
    ],
)
def test_formal_prose_has_none(text):
    assert informal_words(text) == []
