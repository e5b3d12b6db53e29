import errno
import os
import re
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.errors import InputError, StorageError
from assistant.results import Fallback, Progress
from assistant.styles.pool import find_style, styles, user_folder
from assistant.text.examples.pairs import read_pairs
from assistant.training.creation.making import make_style
from assistant.training.creation.plan import plan_creation
from assistant.training.creation.spec import StyleSpec
from assistant.training.creation.timeline import Stage
from assistant.training.lora_model import LoraModel
from assistant.training.reports import Created, MergePreview, MergeWeights, TimedProgress
from assistant.training.trainer import Settings, Trainer
from assistant.userdata.options import Options
from tests.training.creation.engines import ScriptedEngine, TinyEngine
from tests.training.creation.made_up import PAIRS

OPTIONS = Options(model="quick", runtime="torch", device="cpu", candidates=1)
PIRATE = StyleSpec("Pirate", pairs=PAIRS)


def making(engine, spec=PIRATE, options=OPTIONS):
    return make_style(engine, plan_creation(spec, options))


def left_behind():
    return [path for path in user_folder().rglob("*") if path.name != ".lock"]


def test_from_pairs_to_a_style_that_rewrites(pool, tiny_base):
    engine = TinyEngine(tiny_base)
    reports = list(making(engine, options=replace(OPTIONS, style="one that was removed")))
    drawn_on, preview, created = (r for r in reports if not isinstance(r, Progress))
    assert [type(r) for r in (drawn_on, preview, created)] == [MergeWeights, MergePreview, Created]
    assert sum(dict(drawn_on.weights).values()) == pytest.approx(1)
    assert set(dict(drawn_on.weights)) == {"formal", "plain", "concise"}
    assert (created.trained_on, created.held_back) == (10, 2)
    assert created.loss_after < created.loss_before
    assert tuple(replace(trial, after=None) for trial in created.trials) == preview.trials

    style = find_style("pirate")
    assert (style.bases, style.shipped) == (("quick",), False)
    assert [(pair.source, pair.target) for pair in read_pairs(style.pairs_file)] == list(PAIRS)
    adapter, trial = style.adapter("quick"), created.trials[0]
    stored = Trainer(adapter.base, tiny_base, Settings(rank=rank_of(adapter)), adapter)
    assert stored.mean_loss(created.trials) == pytest.approx(created.loss_after, rel=0.01)
    assert engine.rewrite_in([(style, 1)], trial.source, OPTIONS).output == trial.after
    assert "Pirate" in engine.pool_map(OPTIONS).names


def rank_of(adapter):
    return len(next(iter(adapter.layers.values())).down)


def test_from_samples_it_learns_the_way_back(pool, tiny_base):
    text = " ".join(target for _, target in PAIRS) + " This one cannot be changed."
    *_, created = making(ScriptedEngine(tiny_base), StyleSpec("Pirate", samples=(text,)))
    learned = read_pairs(find_style(created.name).pairs_file)
    assert {(pair.source, pair.target) for pair in learned} == set(PAIRS)


def test_samples_that_nothing_can_reword_are_refused(pool, tiny_base):
    spec = StyleSpec("Plainer", samples=tuple(source for source, _ in PAIRS))
    with pytest.raises(InputError, match="only 0 of the 12 sentences"):
        list(making(ScriptedEngine(tiny_base), spec))
    assert not left_behind()


@pytest.mark.parametrize("stage", [Stage.PREVIEWING, Stage.TRAINING, Stage.COMPARING])
def test_cancel_leaves_nothing(pool, tiny_base, stage):
    with closing(making(ScriptedEngine(tiny_base))) as reports:
        next(r for r in reports if isinstance(r, TimedProgress) and r.activity == stage and r.done)
        assert "Pirate" not in styles()
        # A process that is killed cleans nothing up.
        assert stage != Stage.TRAINING or not left_behind()
    assert not left_behind()


def test_a_disk_that_fills_during_training_leaves_nothing(pool, tiny_base, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    reports = making(ScriptedEngine(tiny_base))
    next(
        r
        for r in reports
        if isinstance(r, TimedProgress) and r.activity == Stage.COMPARING and r.done
    )
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match=r"space|full"):
        list(reports)
    assert not left_behind()


def test_a_style_made_from_samples_on_the_small_base(installed):
    from assistant.rewriting.engine import Engine

    samples = (
        "Thou art late again, and the supper is cold.",
        "I know not whither my brother hath gone.",
        "Prithee, shut the door ere the rain cometh in.",
        "Methinks this road is longer than the last.",
        "She doth protest that the price is too high.",
        "Wherefore didst thou sell the horse?",
        "We shall depart upon the morrow.",
        "He hath no coin wherewith to pay thee.",
        "Come hither and tell me thy name.",
        "Verily, the harvest was poor this year.",
        "Thy letter hath given me great joy.",
        "Tarry not, for the night draweth nigh.",
    )
    options = Options(model="quick", runtime="onnx")
    engine = Engine(installed)
    reports = list(making(engine, StyleSpec("Olden", samples=samples), options))
    drawn_on = next(report for report in reports if isinstance(report, MergeWeights))
    assert drawn_on.weights[0][0] == "archaic"
    # The pool writes this style already, so the loss on two held-back sentences can go either way.
    unseen = ("You have lost your way again.", "I do not know where your sister has gone.")
    for text in unseen:
        output = engine.rewrite_in([(find_style("olden"), 1)], text, options).output
        assert re.search(r"(?i)\b(thou|thy|hast|hath|know not|whither)\b", output), output


def test_it_trains_on_the_gpu_and_tells_if_that_is_given_up(pool, tiny_base, monkeypatch):
    tried = []

    def load_model(folder, device, *, exact):
        tried.append(device)
        if device == "cuda":
            raise RuntimeError("CUDA error: out of memory")
        return LoraModel(folder, device, exact=exact)

    monkeypatch.setattr("assistant.training.trainer.LoraModel", load_model)
    monkeypatch.setattr("assistant.training.creation.plan.training_device", lambda _: "cuda")
    monkeypatch.setattr("assistant.training.memory.free_memory", lambda _: 8e9)
    engine = ScriptedEngine(tiny_base)
    engine.unload = lambda: tried.append("unloaded")
    reports = list(making(engine))
    assert tried == ["unloaded", "cuda", "cpu"]
    (fallback,) = (report for report in reports if isinstance(report, Fallback))
    assert "with the CPU" in fallback.activity
    assert isinstance(reports[-1], Created)
