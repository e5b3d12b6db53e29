import pytest

from assistant.rewriting.ranking.policy import StylePolicy, policy_for
from assistant.rewriting.scores.formality import Formality
from assistant.styles.pool import parse_blend


@pytest.fixture(scope="module")
def policy():
    formality = Formality()
    return lambda choice: policy_for(parse_blend(choice), formality)


def test_formal_at_any_strength_ranks_by_formality(policy):
    assert policy("formal") == policy("formal:0.5") == StylePolicy()


def test_a_blend_scores_as_the_weighted_mean_of_its_styles(policy):
    text = "Thou hast my thanks."
    expected = 0.75 * policy("archaic").score(text) + 0.25 * Formality()(text)
    assert policy("archaic:0.6,formal:0.2").score(text) == pytest.approx(expected)


def test_a_blend_may_do_what_any_of_its_styles_may(policy):
    blend = policy("formal:0.5,confident:0.5")
    assert "hedge" in blend.may_change
    assert blend.informal
    assert policy("clean-dictation").as_typed
    assert not policy("clean-dictation,formal").as_typed
