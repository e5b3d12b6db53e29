import math

import numpy as np
import pytest
from sacrebleu import corpus_bleu, corpus_chrf

from assistant.evaluation.metrics import figures, tally_of
from assistant.text.examples.case import Case

CASES = [
    Case(
        "cant come to the party tonight", ("I cannot come to the party tonight.", "I must miss it.")
    ),
    Case("the printer is busted again", ("The printer is broken again.",)),
    Case("thx for the help with the move", ("Thank you.", "Thank you for helping with the move.")),
]
OUTPUTS = [
    "I cannot come to the party this evening.",
    "the printer is busted again",
    "Thank you for the help with the move.",
]


def test_the_figures_are_sacrebleus_with_any_number_of_references():
    found = figures(tally_of(CASES, OUTPUTS, [True, False, True]))
    first = [case.references[0] for case in CASES]
    second = [CASES[0].references[1], None, CASES[2].references[1]]
    cp = corpus_bleu(OUTPUTS, [[case.source for case in CASES]]).score
    assert {name: figure.value for name, figure in found.items()} == pytest.approx(
        {
            "acc": 200 / 3,
            "cp": cp,
            "g": math.sqrt(200 / 3 * cp),
            "bleu": corpus_bleu(OUTPUTS, [first, second]).score,
            "chrf": corpus_chrf(OUTPUTS, [first, second]).score,
        }
    )
    assert found["bleu"].value > corpus_bleu(OUTPUTS, [first]).score
    assert all(each.low < each.value < each.high for each in found.values())


@pytest.mark.parametrize("source", ["thx", "thx for the help with the move"])
def test_a_copy_has_a_cp_of_100_and_no_more(source):
    cp = figures(tally_of([Case(source, ("Thanks.",))], [source], [False]))["cp"].value
    assert 100 - 1e-9 < cp <= 100


def test_the_interval_of_a_mean_is_that_of_normal_theory():
    values = np.random.default_rng(1).normal(size=400)
    found = figures({"overall": values.tolist()})["overall"]
    reach = 1.96 * values.std() / 20
    assert (found.value - found.low, found.high - found.value) == pytest.approx(
        (reach, reach), rel=0.15
    )
