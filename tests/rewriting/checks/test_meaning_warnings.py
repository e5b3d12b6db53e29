import pytest

from assistant.rewriting.checks.meaning_warnings import meaning_warnings


def messages(source, candidate, preservation):
    return [notice.message for notice in meaning_warnings(source, candidate, preservation)]


@pytest.mark.parametrize(
    ("source", "candidate", "preservation", "message"),
    [
        (
            "i'm sure it's in the shed or the attic",
            "It is in the shed.",
            0.5,
            "may have lost “attic”",
        ),
        (
            "nice cup of tea",
            "A cup of tea is a refreshing respite from the tiring journey.",
            0.5,
            "may have added “refreshing”, “respite”, “tiring”, “journey”",
        ),
        ("that's a big deal", "That is a problem.", 0.05, "may not mean the same"),
        ("Thanks a lot for that.", "That was unhelpful.", 0.0, "takes this for sarcasm"),
    ],
)
def test_a_low_score_is_traced_to_words(source, candidate, preservation, message):
    assert messages(source, candidate, preservation) == [message]


@pytest.mark.parametrize(
    ("source", "candidate", "preservation"),
    [
        ("we're patching it", "We are repairing it.", 0.95),
        ("the plan is a disaster", "The plan is unacceptable.", 0.5),
        ("the van's knackered", "The van is broken.", 0.5),
        ("in the attic i mean the cellar", "It is in the cellar.", 0.5),
        ("Brilliant, the boiler has failed.", "The boiler has failed.", 0.5),
    ],
)
def test_synonyms_slang_corrections_and_mock_praise_raise_no_doubt(source, candidate, preservation):
    assert messages(source, candidate, preservation) == []


@pytest.mark.parametrize(
    ("source", "candidate", "preservation"),
    [
        ("Sorry to pester you, but the gate is stuck.", "The gate is stuck.", 0.5),
        ("The soup is kind of cold.", "The soup is cold.", 0.5),
        ("Could we maybe leave early?", "I want us to leave early.", 0.05),
    ],
)
def test_a_direct_style_may_drop_what_only_softens(source, candidate, preservation):
    assert meaning_warnings(source, candidate, preservation)
    assert not meaning_warnings(source, candidate, preservation, direct=True)


def test_a_direct_style_is_still_held_to_the_rest():
    source = "Sorry to pester you, but it is in the shed or the attic."
    (lost,) = meaning_warnings(source, "It is in the shed.", 0.5, direct=True)
    assert lost.message == "may have lost “attic”"
    assert meaning_warnings("that's a big deal", "That is a problem.", 0.05, direct=True)
