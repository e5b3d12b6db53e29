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


@pytest.mark.parametrize(
    "text",
    [
        "I would rather not comment, but sooner or later we must think twice.",
        "Please bear with us, as we are running low on paper.",
        "Quite a few called in sick, so please double-check the write-up.",
        "We weighed the pros and cons and will keep you posted.",
    ],
)
def test_the_set_phrases_of_a_business_letter_are_formal(text):
    assert informal_words(text) == []


@pytest.mark.parametrize(
    ("literal", "slang"),
    [
        ("The ditches were cleared.", "We should ditch the plan."),
        ("The water is salty.", "He is salty about the result."),
        ("The cake contains nuts.", "That price is nuts."),
        ("The report on the thieves was damning.", "The damn printer broke."),
        ("Fire gutted the hall.", "I am gutted."),
        ("The bill of lading lists a tweed coat and a moped.", "The lads were moping."),
        ("There is no cap on fees for real estate.", "It was the best, no cap."),
        ("Rinse the spot on the cloth in hot water.", "Her guess was spot on."),
    ],
)
def test_a_word_with_a_literal_use_is_found_only_as_slang(literal, slang):
    assert informal_words(literal) == []
    assert informal_words(slang)


@pytest.mark.parametrize(
    "word", ["shag", "shagged", "wank", "wanking", "slut", "sluts", "whore", "whoring", "turds"]
)
def test_crude_words_are_found_in_each_form(word):
    assert informal_words(f"He wrote {word} there.") == [word]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Like we never agreed to it.", ["Like we"]),
        ("It failed. Like they knew.", ["Like they"]),
        ("Like, seriously, it failed.", ["Like, seriously"]),
        ("Like you, I am concerned.", []),
        ("Like many firms, we lease our offices.", []),
        ("If you like, we can meet.", []),
    ],
)
def test_like_is_found_as_an_opening_filler(text, words):
    assert informal_words(text) == words
