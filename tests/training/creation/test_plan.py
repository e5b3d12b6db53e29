from types import SimpleNamespace

import psutil
import pytest

from assistant.errors import InputError
from assistant.text.examples.pair import Pair
from assistant.training.creation.plan import plan_creation
from assistant.training.creation.selection import hold_back
from assistant.training.creation.spec import MAX_EXAMPLES, StyleSpec
from assistant.training.pairs import as_learned
from assistant.training.schedule import MOST_SENTENCES
from assistant.userdata.options import Options
from tests.training.creation.made_up import PAIRS, THINGS

QUICK, BEST = Options(model="quick"), Options(model="best")
NINE = PAIRS[:9]


def memory(monkeypatch, total, available):
    sizes = SimpleNamespace(total=total * 10**9, available=available * 10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: sizes)


@pytest.fixture(autouse=True)
def roomy(monkeypatch):
    memory(monkeypatch, 16, 12)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (StyleSpec("FORMAL", pairs=PAIRS), "comes with Inkshift"),
        (StyleSpec("a,b", pairs=PAIRS), "cannot contain"),
        (StyleSpec("x", "long " * 100, PAIRS), "at most 300 characters"),
        (StyleSpec("x"), "at least 10 different pairs, and there are 0$"),
        (StyleSpec("x", pairs=NINE * 2), "are 9 .*9 repeated"),
        (StyleSpec("x", pairs=(*PAIRS[:6], *((t, t) for t in THINGS))), "7 .* are 6 .*12 the same"),
        (StyleSpec("x", pairs=tuple(("Hello.", t) for t in THINGS)), "11 with the same “before”"),
        (StyleSpec("x", pairs=(*NINE, ("Hello.", " "))), "1 with an empty side"),
        (StyleSpec("x", pairs=(*NINE, ("Hello.", "ho " * 300))), "1 over 600 characters"),
        (StyleSpec("x", pairs=(*PAIRS, ("Hello.", "\ud800"))), "Unicode"),
        (StyleSpec("x", pairs=PAIRS[:1] * (MAX_EXAMPLES + 1)), "at most 5,000"),
        (StyleSpec("x", pairs=tuple((f"Корабль {n} готов.", "Да.") for n in range(10))), "English"),
        (StyleSpec("x", samples=("The boat is ready. " * 20, "")), "10 different sentences"),
        (StyleSpec("x", pairs=PAIRS, samples=("The boat is ready.",)), "not from both"),
    ],
)
def test_refusals_name_the_cause(spec, cause):
    with pytest.raises(InputError, match=cause):
        plan_creation(spec, QUICK)


@pytest.mark.parametrize(
    "tenth",
    [
        ("Same.", "Same."),
        (NINE[0][0], "Aye."),
        ("thx 4 ur help", "Thankee kindly."),
        ('he said "see you there"', "He said, “See you there.”"),
        ("so good #blessed", "It be good."),
    ],
)
def test_ten_ordinary_pairs_are_enough(tenth):
    pairs = plan_creation(StyleSpec("x", pairs=(*NINE, tenth)), QUICK).selection.pairs
    assert [pair.target for pair in as_learned(pairs)] == [after for _, after in (*NINE, tenth)]


def test_what_is_left_out_is_told():
    estimate = plan_creation(StyleSpec("x", pairs=(*PAIRS, PAIRS[0], ("", "Aye."))), QUICK).estimate
    assert estimate.examples == len(PAIRS)
    assert estimate.notes == ("Left out: 1 repeated; 1 with an empty side.",)


def test_pairs_that_change_facts_get_a_warning():
    pairs = tuple((f"Bring 3 of the {thing}.", f"Bring 4 of the {thing}.") for thing in THINGS)
    (note,) = plan_creation(StyleSpec("x", pairs=pairs), QUICK).estimate.notes
    assert "name, number or date" in note


def test_a_long_text_is_drawn_from_all_over():
    samples = tuple(f"We sailed for {n} days." for n in range(2000))
    creation = plan_creation(StyleSpec("x", samples=samples), QUICK)
    assert creation.estimate.examples == MOST_SENTENCES
    assert set(creation.selection.sentences) & set(samples[-100:])
    assert "picked at random" in creation.estimate.notes[0]


def test_too_little_memory(monkeypatch):
    spec = StyleSpec("x", pairs=PAIRS)
    memory(monkeypatch, 16, 3)
    assert "only 3.0 GB is free" in plan_creation(spec, BEST).estimate.notes[0]
    memory(monkeypatch, 4, 3)
    with pytest.raises(InputError, match=r"10\.5 GB .* 4\.0 GB; choose the quick model"):
        plan_creation(spec, BEST)
    assert not plan_creation(spec, QUICK).estimate.notes


def test_held_back_sources_are_changed_and_never_trained_on():
    pairs = [Pair(source, text) for source, target in PAIRS for text in (source, target, "Aye.")]
    training, held = hold_back(pairs)
    assert len(held) == 2
    assert all(pair.source != pair.target for pair in held)
    assert not {pair.source for pair in held} & {pair.source for pair in training}
    assert len(training) >= len(pairs) - 6


def test_most_of_the_few_changed_pairs_are_trained_on():
    pairs = [Pair(f"Text {n}.", f"Text {n}{'!' if n < 7 else '.'}") for n in range(70)]
    training, _ = hold_back(pairs)
    assert sum(pair.source != pair.target for pair in training) == 5
