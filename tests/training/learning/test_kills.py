"""A process that saves choices and trains is killed, twenty times."""

import multiprocessing
import random
import sys
import time
from itertools import count

import pytest

from assistant.styles.personal import PersonalStyle, in_use
from assistant.styles.pool import find_style
from assistant.userdata.choices.store import ChoiceStore
from tests.paths import ROOT
from tests.training.creation.engines import ScriptedEngine
from tests.training.learning import victim
from tests.training.learning.pirate import choose, tuning


@pytest.mark.skipif(sys.platform == "win32", reason="needs a fork server")
def test_no_choice_is_lost_and_an_adapter_works(pool, home, tiny_base, monkeypatch):
    choose()
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    # Forked from a process that has imported torch, which takes longer than all the rest.
    context, chance = multiprocessing.get_context("forkserver"), random.Random(0)
    context.set_forkserver_preload([victim.__name__])
    acknowledged, longest = set(), None
    for _ in range(21):
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=victim.live, args=(home, pool, tiny_base, theirs))
        with theirs:
            process.start()
        acknowledged.add(ours.recv())
        if longest is None:  # The first lives through one whole run, which sets the scale.
            started = time.monotonic()
            acknowledged.update(iter(ours.recv, victim.TRAINED))
            longest = time.monotonic() - started
        else:
            time.sleep(chance.uniform(0, longest))
        process.kill()
        process.join()
        assert process.exitcode < 0
        with ours, pytest.raises(EOFError):  # noqa: PT012
            for _ in count():
                acknowledged.add(ours.recv())
        assert acknowledged - {victim.TRAINED} <= {c.source for c in ChoiceStore().all()}
        style = in_use(find_style("formal"), "quick")
        assert isinstance(style, PersonalStyle)
        assert style.adapter("quick").layers
    assert list(tuning(ScriptedEngine(tiny_base)))[-1].loss_after > 0
