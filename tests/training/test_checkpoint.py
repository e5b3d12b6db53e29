import errno
import os
import sys
from itertools import islice

import pytest
import torch
from safetensors.torch import save

from assistant.text.examples.pair import Pair
from assistant.training.trainer import Settings, Trainer

PAIRS = [Pair("yep", "Yes."), Pair("nah mate", "No."), Pair("ta", "Thanks.")]
SETTINGS = Settings(rank=4, batch_size=1, checkpoint_every=1)
DAMAGE = {
    "empty": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "junk": lambda content: b"junk" * 100,
    "a flipped bit": lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
    "another step": lambda content: content.replace(b'"done":"2"', b'"done":"1"'),
    "another type": lambda content: content.replace(b'"F32"', b'"I32"', 1),
    "another file": lambda content: save({"x": torch.ones(1)}),
}


@pytest.fixture
def trainer(tiny_base):
    return Trainer("tiny", tiny_base, SETTINGS)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_one_is_ignored(trainer, tmp_path, damage):
    path = tmp_path / "checkpoint"
    before = list(islice(trainer.train(PAIRS, path), 2))
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    trainer.restart(SETTINGS)
    first, second = islice(trainer.train(PAIRS, path), 2)
    assert (first.loss, second) == (before[0].loss, before[1])
    assert "starts afresh" in first.notice


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_it_is_private(trainer, tmp_path):
    path = tmp_path / "checkpoint"
    path.touch(0o644)
    next(trainer.train(PAIRS, path))
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_full_disk_is_told_once_and_spares_the_last_one(trainer, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "checkpoint"
    run = trainer.train(PAIRS, path)
    next(run)
    monkeypatch.setattr(os, "fsync", full)
    second, third = run
    assert "No space left on device" in second.notice
    assert not third.notice
    assert list(tmp_path.iterdir()) == [path]
    trainer.restart(SETTINGS)
    assert list(trainer.train(PAIRS, path)) == [second, third]
