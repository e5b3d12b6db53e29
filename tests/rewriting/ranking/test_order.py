import pytest

from assistant.results import Candidate, Notice
from assistant.rewriting.ranking.order import Entry, ranked


def entry(formality=0.2, preservation=0.9, log_likelihood=-4.0, warnings=(), liberties=0):
    return Entry(Candidate("", formality, preservation, 0, warnings), log_likelihood, liberties)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param(entry(formality=0.4), entry(), id="more formal"),
        pytest.param(entry(), entry(0.6, 0.001), id="meaning before formality"),
        pytest.param(entry(-0.5, 1.0), entry(0.0, 0.04), id="meaning first in a fragment too"),
        pytest.param(entry(0.4, 0.5), entry(0.0, 1.0), id="a real rewrite before a near-copy"),
        pytest.param(entry(), entry(0.3, log_likelihood=-9), id="fluent"),
        pytest.param(entry(), entry(0.3, liberties=1), id="figures as typed"),
        pytest.param(
            entry(0.0), entry(warnings=(Notice("informal", "still says “meh”"),)), id="no slang"
        ),
        pytest.param(
            entry(-1, 0, -90, (Notice("informal", "still says “meh”"),)),
            entry(1, 1, 0, (Notice("number", "drops $420"),)),
            id="any pass before any failure",
        ),
    ],
)
def test_order(better, worse):
    assert ranked([worse, better]) == ranked([better, worse]) == [better.candidate, worse.candidate]
