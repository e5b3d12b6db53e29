from assistant.creation.habits import habits_of
from assistant.examples.pair import Pair
from tests.creation.made_up import THINGS

NEUTRAL = [Pair(f"The {thing} is ready.", f"The {thing} is now ready.") for thing in THINGS]
SURE = [Pair(f"Maybe the {thing} is ready.", f"The {thing} is ready.") for thing in THINGS]
DENIED = [Pair(f"The {thing} is ready.", f"The {thing} isn't ready.") for thing in THINGS]


def test_a_habit_is_allowed_and_a_slip_is_not():
    assert habits_of(NEUTRAL + SURE[:4]).may_change == ("hedge",)
    assert habits_of(NEUTRAL + SURE[:1]).may_change == ()


def test_reversing_the_meaning_needs_more_evidence():
    assert "negation" not in habits_of(NEUTRAL + DENIED[:4]).may_change
    assert "negation" in habits_of(NEUTRAL + DENIED).may_change


def test_contractions_make_a_style_informal():
    assert habits_of(NEUTRAL + DENIED[:2]).informal
    assert not habits_of(NEUTRAL).informal
