import time
from contextlib import closing
from pathlib import Path

import pytest

from assistant.errors import ModelError
from assistant.evaluation.bench.process import SystemProcess
from assistant.evaluation.bench.system import Setup, Task
from assistant.userdata.options import Options

MB = 1_000_000


def started(kind, tmp_path):
    setup = Setup(Options(), 1, Path(), [])
    process = SystemProcess(
        "peer", f"tests.evaluation.bench.fakes.{kind}", setup, tmp_path / "peer"
    )
    process.loaded()
    return closing(process)


def test_memory_home_and_output_are_its_own_and_preparing_is_not_timed(tmp_path, capfd):
    ballast = b"x" * 300 * MB
    with started("Hoarding", tmp_path) as process:
        small, large = (process.ask(Task("", [], size)) for size in (0, 100 * MB))
    assert small.peak_bytes < len(ballast)
    assert large.peak_bytes - small.peak_bytes == pytest.approx(100 * MB, rel=0.2)
    assert small.seconds < 1
    assert small.texts[1] == str(tmp_path / "peer")
    assert capfd.readouterr() == ("", "")


def test_a_turn_ends_only_when_threads_have_stopped_spinning(tmp_path):
    with started("Spinning", tmp_path) as process:
        timing = process.ask(Task("", [], 0))
        assert time.time() >= float(timing.texts[0])


@pytest.mark.parametrize(
    ("kind", "cause"), [("Crashing", "crashed.*illegal instruction"), ("Unfair", "it cheated")]
)
def test_a_failure_names_the_system_and_the_cause(kind, cause, tmp_path):
    with started(kind, tmp_path) as process, pytest.raises(ModelError, match=f"peer: .*{cause}"):
        process.ask(Task("", [], 0))
