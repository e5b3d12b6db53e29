import pytest

from assistant.rewriting.checks.apologies import dropped_apology
from assistant.text.words.line import Line


@pytest.mark.parametrize(
    ("source", "rewrite", "words"),
    [
        ("Sorry, but the hall is taken", "The hall is taken.", "Sorry"),
        ("oh, so sorry i woke you", "I woke you.", "sorry"),
        ("late again and we are really sorry", "We are late again.", "are really sorry"),
        ("Hi Tom, sorry for the wait", "Dear Tom, you have waited.", "sorry"),
        ("Sorry about that, let me check", "I will check.", "Sorry"),
        ("Apologies, wrong file", "That was the wrong file.", "Apologies"),
        ("my apologies, wrong file", "That was the wrong file.", "my apologies"),
    ],
)
def test_a_dropped_apology_is_named(source, rewrite, words):
    (notice,) = dropped_apology(Line(source), Line(rewrite))
    assert (notice.kind, notice.source_words) == ("apology", (words,))


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("sorry i woke you", "I apologise for waking you."),
        ("sorry, we're full", "I regret that we are full."),
        ("sorry to butt in", "Please excuse the interruption."),
        ("i'm so sorry about your dad", "Please accept my condolences on your father."),
        ("sorry for the typos", "Please excuse any errors."),
        ("sorry but i can't come", "Regretfully, I cannot attend."),
        ("the shed is in a sorry state", "The shed is in poor condition."),
        ("i feel sorry for him", "I pity him."),
        ("better safe than sorry", "It is better to be cautious."),
        ("Take the A4. The A5. Sorry.", "Take the A5."),
        ("turn left, sorry, right", "Turn right."),
        ("It's at 5. Sorry, I mean 6.", "It is at 6."),
    ],
)
def test_other_words_for_it_and_other_uses_of_sorry_pass(source, rewrite):
    assert dropped_apology(Line(source), Line(rewrite)) == ()
