import pytest

from assistant.text.segments.document import split


@pytest.mark.parametrize(
    "text",
    [
        *["no me gusta", "gracias", "On se voit demain.", "Guten Morgen", "Das ist gut"],
        *["tudo bem?", "Ik weet het niet", "nie wiem", "El meeting es a las 3"],
        *[
            "habari yako, uko wapi sasa",
            "diolch yn fawr am eich help",
            "ez dakit noiz etorriko den",
        ],
        *["ngiyabonga kakhulu mngane wami", "pwede ba tayo mag meeting later"],
        *[
            "как дела?",
            "你好",
            "请把report发给我",
            "مرحبا بك",
            "नमस्ते दोस्त",
            "明日は行けません" * 30,
        ],
    ],
)
def test_other_languages(text):
    assert [segment.english for segment in split(text)] == [False]


@pytest.mark.parametrize(
    "text",
    [
        *["nah fam", "dat ting is peng innit", "teh meetign is tmrw", "omg yesss", "ty"],
        *["thx José", "ask Владимир pls", "ping jose garcia", "Los Angeles", "déjà vu again"],
        *["plz snd teh fiel", "oki doki", "chicken tikka masala pls", "he dont knowed wat hapened"],
    ],
)
def test_slang_typos_and_names_are_english(text):
    assert [segment.english for segment in split(text)] == [True]


def test_each_sentence_is_judged_alone():
    segments = split("I cant come today. No puedo ir a la reunión. See you next week.")
    assert [segment.english for segment in segments] == [True, False, True]
