import pytest

from assistant.rewriting.checks.facts import check
from assistant.rewriting.engine import Engine
from assistant.rewriting.pet_phrases import without_pet_phrases
from assistant.text.examples.pair import Pair
from assistant.training.creation.habits import habits_of
from tests.training.creation.made_up import THINGS

NEUTRAL = [Pair(f"The {thing} is ready.", f"The {thing} is now ready.") for thing in THINGS]
SURE = [Pair(f"Maybe the {thing} is ready.", f"The {thing} is ready.") for thing in THINGS]
DENIED = [Pair(f"The {thing} is ready.", f"The {thing} isn't ready.") for thing in THINGS]


@pytest.fixture(scope="module")
def verifier(installed):
    return Engine(installed).verifier


def test_a_habit_is_allowed_and_a_slip_is_not(verifier):
    assert habits_of(NEUTRAL + SURE[:4], verifier).may_change == ("hedge",)
    assert habits_of(NEUTRAL + SURE[:1], verifier).may_change == ()


def test_reversing_the_meaning_needs_more_evidence(verifier):
    assert "negation" not in habits_of(NEUTRAL + DENIED[:4], verifier).may_change
    assert "negation" in habits_of(NEUTRAL + DENIED, verifier).may_change


def test_contractions_make_a_style_informal():
    assert habits_of(NEUTRAL + DENIED[:2]).informal
    assert not habits_of(NEUTRAL).informal


def failures(source, rewrite, habits):
    checked = without_pet_phrases(source, rewrite, habits.pet_phrases)
    return {notice.kind for notice in check(source, checked, may_change=habits.may_change)}


def habits_from(styled):
    return habits_of([Pair(pair.source, styled(pair.source)) for pair in NEUTRAL])


@pytest.mark.parametrize(
    "styled",
    [
        "{} Cheers, Sam".format,
        "{} — Alex".format,
        "{} -JD".format,
        "Ahoy! {} Yarr! 🦜".format,
        "{} No worries!".format,
        lambda text: f"By Jove, {text[:-1]}, my dear Watson{text[-1]}",
        "{} 🎉".format,
        str.upper,
        str.lower,
    ],
)
def test_a_sign_off_or_a_pet_phrase_is_not_vetoed_and_waives_no_check(styled):
    habits = habits_from(styled)
    assert (habits.may_change, habits.changes_facts) == ((), False)
    for source in ("Can you send Maria 3 boxes?", "Well, Sam is not here."):
        assert not failures(source, styled(source), habits)
    assert failures("Send Maria 3 boxes.", styled("Send Maria 4 boxes."), habits) == {"number"}


@pytest.mark.parametrize(
    "rewrite",
    ["Ask Sam. Cheers, Sam", "Ask Ann, Sam, and Maria.", "Ask Ann and Maria. Cheers, Tom"],
)
def test_any_other_use_of_a_name_is_still_checked(rewrite):
    habits = habits_from("{} Cheers, Sam".format)
    assert "name" in failures("Ask Ann and Maria.", rewrite, habits)
    assert "sam" not in repr(habits).lower()


def test_a_figure_is_never_a_pet_phrase():
    habits = habits_from("{} Call 555 0100.".format)
    assert (habits.pet_phrases, habits.changes_facts) == ((), True)


def test_a_reworded_greeting_is_not_taken_out():
    pairs = [Pair(f"Hi Sam, {p.source.lower()}", f"Dear Sam, {p.target.lower()}") for p in NEUTRAL]
    habits = habits_of(pairs)
    assert not habits.changes_facts
    assert not failures("Hi Sam, it is ready.", "Dear Sam, it is ready.", habits)
