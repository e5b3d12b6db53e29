"""Real training on the tiny base."""

import errno
import os
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from assistant.errors import InputError, StorageError
from assistant.results import Candidate
from assistant.styles import versions
from assistant.styles.personal import PersonalStyle, in_use
from assistant.styles.pool import find_style
from assistant.training.learning.gate import reason_to_discard
from assistant.training.learning.plan import plan_for
from assistant.training.reports import TrainingStep
from assistant.training.trainer import Settings, Trainer
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from tests.training.creation.engines import ScriptedEngine, result_of
from tests.training.learning.pirate import CHOICES, OPTIONS, choose, keen_peer, tuning

pytestmark = pytest.mark.usefixtures("pool")


@pytest.fixture(autouse=True)
def keen(monkeypatch):
    monkeypatch.setattr("assistant.training.learning.tuning.peer_of", keen_peer)


@pytest.fixture
def engine(tiny_base):
    choose()
    return ScriptedEngine(tiny_base)


def adapter_in_use():
    return in_use(find_style("formal"), "quick").adapter("quick")


def same(first, second):
    return all(np.array_equal(f.up, second.layers[name].up) for name, f in first.layers.items())


def stop_after(engine, steps):
    with closing(tuning(engine)) as reports:
        next(r for r in reports if isinstance(r, TrainingStep) and r.done == steps)


def test_a_better_adapter_is_used_and_the_shipped_one_is_untouched(engine, pool, tiny_base):
    shipped = {path: path.read_bytes() for path in pool.rglob("*.*")}
    *_, outcome = tuning(engine)
    assert (outcome.version, outcome.trained_on, outcome.held_back) == (1, 9, 3)
    assert outcome.loss_after < outcome.loss_before
    adapter = adapter_in_use()
    stored = Trainer(adapter.base, tiny_base, Settings(rank=4), adapter)
    assert stored.mean_loss(outcome.trials) == pytest.approx(outcome.loss_after, rel=0.01)
    assert {path: path.read_bytes() for path in pool.rglob("*.*")} == shipped
    assert not isinstance(in_use(find_style("formal"), "best"), PersonalStyle)


def test_a_second_run_goes_on_from_the_first_and_each_can_be_undone(engine):
    style, original = find_style("formal"), adapter_in_use()
    *_, first = tuning(engine)
    learned = adapter_in_use()
    *_, second = tuning(engine)
    assert second.version == 2
    assert second.loss_before == pytest.approx(first.loss_after, rel=0.01)
    assert versions.roll_back(style, "quick").number == 1
    assert same(adapter_in_use(), learned)
    assert versions.roll_back(style, "quick") is None
    assert same(adapter_in_use(), original)
    with pytest.raises(InputError, match="nothing to roll back"):
        versions.roll_back(style, "quick")


def test_an_adapter_that_loses_a_fact_is_discarded(engine, home, tiny_base):
    class Forgetful(ScriptedEngine):
        def rewrite_in(self, blend, text, options):
            lossy = isinstance(blend[0][0], PersonalStyle)
            return result_of(
                text, Candidate(text.replace("Imogen", "her") if lossy else text, 0, 1, 1)
            )

    *_, outcome = tuning(Forgetful(tiny_base))
    assert outcome.loss_after < outcome.loss_before
    assert (outcome.version, outcome.facts_after) == (None, outcome.facts_before - 1)
    assert versions.history(find_style("formal"), "quick").tried
    assert not list(home.rglob("*.safetensors"))


@pytest.mark.parametrize("loss", [1.2, 1.0, 0.995, float("nan")])
def test_an_adapter_that_is_no_better_is_objected_to(loss):
    assert "no better" in reason_to_discard(1.0, loss, 5, 6)


def test_it_resumes_to_the_same_adapter_though_more_was_chosen(engine):
    list(tuning(engine))
    whole = adapter_in_use()
    versions.forget_learned()
    stop_after(engine, 4)
    ChoiceStore().add(Choice("formal", "the gun is ready", "The gun be ready, matey."))
    assert plan_for(OPTIONS).estimate.resumes
    assert next(r.done for r in list(tuning(engine)) if isinstance(r, TrainingStep)) == 4
    assert same(adapter_in_use(), whole)
    assert plan_for(OPTIONS).estimate.choices == len(CHOICES) + 1


def test_it_does_not_resume_with_a_choice_that_was_deleted(engine):
    stop_after(engine, 4)
    ChoiceStore().delete(CHOICES[0])
    assert next(r.done for r in list(tuning(engine)) if isinstance(r, TrainingStep)) == 1


def test_two_runs_do_not_share_a_style(engine):
    with closing(tuning(engine)) as first:
        next(first)
        with pytest.raises(InputError, match="being trained already"):
            next(tuning(engine))


@pytest.mark.parametrize("room", range(6))
def test_a_disk_that_fills_leaves_a_working_adapter_and_every_choice(engine, monkeypatch, room):
    original, sync, left = adapter_in_use(), os.fsync, iter(range(room))

    def filling(file):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        sync(file)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", filling)
        patch.setattr("assistant.training.learning.tuning._CHECKPOINT_EVERY", 2)
        with pytest.raises(StorageError, match="No space left"):
            list(tuning(engine))
    assert same(adapter_in_use(), original)
    assert tuple(ChoiceStore().all()) == CHOICES
    assert list(tuning(engine))[-1].version == 1


def test_too_few_choices_says_how_many_are_needed():
    others = [replace(choice, style="plain") for choice in CHOICES]
    ChoiceStore().add(*CHOICES[:3], *CHOICES[:3], *others)
    with pytest.raises(
        InputError, match=r"at least 10 choices in the formal .* are 3; make 7 more"
    ):
        plan_for(OPTIONS)


def test_choices_forgotten_meanwhile_leave_no_adapter(engine, home):
    reports = tuning(engine)
    next(r for r in reports if isinstance(r, TrainingStep))
    ChoiceStore().forget()
    with pytest.raises(InputError, match="changed or deleted during training"):
        list(reports)
    assert not [*home.rglob("*.safetensors"), *home.rglob("checkpoint")]
