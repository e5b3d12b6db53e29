import pytest

from assistant.results import Candidate, Notice
from assistant.rewriting.ranking.order import Entry, ranked
from assistant.rewriting.scores.scorer import overall


def entry(formality=0.2, preservation=0.9, log_likelihood=-4.0, kinds=(), **others):
    warnings = tuple(Notice(kind, "is wrong") for kind in kinds)
    score = overall(formality, preservation)
    return Entry(Candidate("", formality, preservation, score, warnings), log_likelihood, **others)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param(entry(formality=0.4), entry(), id="more formal"),
        pytest.param(entry(), entry(0.6, 0.001), id="meaning before formality"),
        pytest.param(entry(-0.5, 1.0), entry(0.0, 0.04), id="meaning first in a fragment too"),
        pytest.param(entry(0.4, 0.9), entry(0.0, 1.0), id="a real rewrite before a near-copy"),
        pytest.param(entry(0.2, 0.98), entry(0.5, 0.65), id="faithful before more formal"),
        pytest.param(entry(), entry(0.3, log_likelihood=-9), id="fluent"),
        pytest.param(entry(), entry(0.3, reworded_figures=1), id="figures as typed"),
        pytest.param(entry(is_first_draft=True), entry(0.28), id="the first draft, in a near tie"),
        pytest.param(entry(0.5), entry(is_first_draft=True), id="but not when clearly outscored"),
        pytest.param(entry(0.0), entry(kinds=["informal"]), id="no slang"),
        pytest.param(entry(-1, kinds=["informal"]), entry(1, kinds=["meaning"]), id="no doubt"),
        pytest.param(
            entry(-1, 0, -90, ["meaning", "informal"]),
            entry(1, 1, 0, ["number"]),
            id="any pass before any failure",
        ),
    ],
)
def test_order(better, worse):
    assert ranked([worse, better]) == ranked([better, worse]) == [better.candidate, worse.candidate]


def test_all_but_the_first_follow_the_scores_that_they_show():
    entries = [entry(0.1, log_likelihood=-1), entry(0.2, log_likelihood=-5), entry(0.3, 0.9, -9)]
    assert [each.formality for each in ranked(entries)] == [0.1, 0.3, 0.2]


def test_without_the_scores_the_first_written_leads_unless_it_is_in_doubt():
    first, second = entry(0.0), entry(0.9)
    assert ranked([first, second], by_scores=False)[0] == first.candidate
    assert ranked([entry(kinds=["meaning"]), second], by_scores=False)[0] == second.candidate
