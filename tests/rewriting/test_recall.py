"""What choices change without training, on the small base."""

import pytest

from assistant.results import Candidate, Notice, SegmentResult, assemble
from assistant.rewriting.engine import Engine
from assistant.rewriting.ranking.order import Entry, ranked
from assistant.rewriting.ranking.taste import Taste, taste_of
from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options

SOURCE, OWN = "gonna be late, the bus is stuck", "Running late: my bus is stuck."
SHORT = Candidate("It is late.", 0.2, 1, 0.7)
LONG = Candidate("It is, regrettably, rather late.", 0.5, 1, 0.8)


@pytest.fixture(scope="module")
def rewrite(installed):
    engine = Engine(installed)

    def run(text, **more):
        steps = engine.rewrite(text, Options(model="quick", runtime="onnx", candidates=2, **more))
        return assemble(text, (step for step in steps if isinstance(step, SegmentResult)))

    return run


def test_a_correction_comes_first_until_it_is_rejected(rewrite):
    store, usual = ChoiceStore(), rewrite(SOURCE)
    store.add(Choice("plain", SOURCE, "In another style."), Choice("formal:0.9", SOURCE, OWN))
    shown = rewrite(f"\n{SOURCE}\n").segments[0].candidates
    assert [each.text for each in shown] == [OWN, usual.output]
    store.add(Choice("formal", SOURCE, OWN, shown=shown, pick=0))
    wrapped = rewrite(SOURCE.replace(", ", ",\n")).output
    assert (wrapped.split(), wrapped.count("\n")) == (OWN.split(), 1)
    store.add(Choice("formal", SOURCE, SOURCE, shown=shown, rejected=True))
    assert rewrite(SOURCE) == usual


def test_a_correction_may_span_sentences(rewrite):
    message = "The parcel never turned up at ours.\n\nAny idea where the thing has got to?"
    ChoiceStore().add(Choice("formal", message, "No parcel yet.\n\nWhere is it?"))
    assert rewrite(message).output == "No parcel yet.\n\nWhere is it?"


def test_a_recalled_pick_keeps_its_warning_and_follows_the_glossary(rewrite):
    lossy = Candidate("The customer owes us.", 0, 1, 1, (Notice("number", "drops $5"),))
    ChoiceStore().add(Choice("formal", "he owes $5", lossy.text, shown=(LONG, lossy), pick=0))
    result = rewrite("he owes $5", glossary=Glossary((), (Replacement("customer", "client"),)))
    assert (result.output, result.warnings) == ("The client owes us.", lossy.warnings)


def test_a_damaged_file_of_choices_does_not_stop_rewriting(rewrite, home):
    home.mkdir()
    ChoiceStore().path.write_bytes(b"not a database" * 100)
    assert "bus" in rewrite(SOURCE).output


def test_the_ranking_drifts_toward_what_is_picked_and_then_stops():
    choices = []
    for _ in range(20):
        shown = tuple(ranked([Entry(SHORT, -1), Entry(LONG, -1)], taste=taste_of(choices)))
        choices.append(Choice("formal", "late", SHORT.text, shown=shown, pick=shown.index(SHORT)))
    picks = [choice.pick for choice in choices]
    assert picks[0] == 1
    assert picks[5:] == [0] * 15
    taste = taste_of(choices)
    assert taste == taste_of(choices[:5])
    assert max(taste.formality, taste.length) < 0


def test_no_taste_lifts_a_candidate_that_loses_a_fact():
    lossy = Candidate("Late.", -1, 1, 0.9, (Notice("number", "drops 5"),))
    assert ranked([Entry(lossy, 0), Entry(LONG, -9)], taste=Taste(-9, -9))[0] == LONG
