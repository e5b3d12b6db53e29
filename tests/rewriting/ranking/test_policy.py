import pytest

from assistant.ranking.aim import Aim, aim_of
from assistant.scores.formality import Formality
from assistant.styles.pool import parse_blend


@pytest.fixture(scope="module")
def aim():
    formality = Formality()
    return lambda choice: aim_of(parse_blend(choice), formality)


def test_formal_at_any_strength_ranks_by_formality(aim):
    assert aim("formal") == aim("formal:0.5") == Aim()


def test_a_blend_scores_as_the_weighted_mean_of_its_styles(aim):
    text = "Thou hast my thanks."
    expected = 0.75 * aim("archaic").score(text) + 0.25 * Formality()(text)
    assert aim("archaic:0.6,formal:0.2").score(text) == pytest.approx(expected)


def test_a_blend_may_do_what_any_of_its_styles_may(aim):
    blend = aim("formal:0.5,confident:0.5")
    assert "hedge" in blend.may_change
    assert blend.informal
    assert aim("clean-dictation").as_typed
    assert not aim("clean-dictation,formal").as_typed
