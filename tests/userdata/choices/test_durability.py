"""Kills, a full disk, and erasure."""

import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from assistant.text.glossary import Replacement
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.forgetting import forget_everything
from assistant.userdata.choices.store import ChoiceStore
from tests.paths import ROOT
from tests.userdata.choices.learned import holders_of, learn

SAVER = """
import itertools, sys
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.errors import StorageError

if sys.argv[2:]:
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
for number in itertools.count():
    name = f"{sys.argv[1]}.{number}"
    try:
        ChoiceStore().add(*(Choice("formal", name, "secret " * 900) for _ in range(2)))
    except StorageError as error:
        sys.exit(str(error))
    print(name, flush=True)
"""


def saver(*arguments):
    command, pipe = [sys.executable, "-c", SAVER, *map(str, arguments)], subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdout=pipe, stderr=pipe, text=True)


def test_twenty_kills_lose_no_choice_that_was_acknowledged(home):
    moments, acknowledged = random.Random(7), set()
    for run in range(20):
        with saver(run) as process:
            first = process.stdout.readline()
            assert first
            time.sleep(moments.uniform(0, 0.03))
            process.kill()
            acknowledged |= set((first + process.stdout.read()).splitlines())
        stored = [choice.source for choice in ChoiceStore().all()]
        assert acknowledged <= set(stored)
        assert stored[::2] == stored[1::2]  # Each save is there whole, or not at all.
    forget_everything(ChoiceStore())
    assert holders_of(b"secret", home) == []


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX limits")
def test_a_full_disk_is_named_and_loses_nothing():
    with saver(0, 100_000) as process:
        acknowledged, problem = process.communicate(timeout=60)
    store = ChoiceStore()
    assert problem.startswith(f"cannot save the choice to {store.path}")
    assert [choice.source for choice in store.all()][::2] == acknowledged.split() != []
    store.add(Choice("formal", "room", "There is room again."))
    assert store.all()[-1].source == "room"


def test_forgetting_leaves_no_byte_of_what_was_corrected_deleted_or_declined(home):
    store, sizes = ChoiceStore(), random.Random(7)
    choices = [
        Choice("formal", f"secret {n}", "Secret. " * sizes.choice((1, 20, 900))) for n in range(300)
    ]
    store.add(*choices)
    store.revise(*((c, c.reworded("More secret. " * sizes.choice((1, 90)))) for c in choices[::2]))
    store.delete(*choices[::3])
    store.decline(Replacement("secret", "secretive"))
    learn(checkpoint=b"secret")
    # As a process leaves it that is killed before it has put its journal to use.
    Path(f"{store.path}-journal").write_bytes(bytes(512) + b"secret")
    assert len(holders_of(b"ecret", home)) == 3
    assert forget_everything(store).startswith("Erased 200 choices")
    assert holders_of(b"ecret", home) == []
