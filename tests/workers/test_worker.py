import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from assistant.results import Progress, SegmentResult
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import (
    Check,
    Crashed,
    Download,
    Failed,
    Finished,
    Install,
    Outcome,
    Recheck,
    Rewrite,
    Stopped,
)
from tests.paths import ROOT
from tests.workers.fake_engine import FakeEngine

pytestmark = pytest.mark.timeout(120)
OPTIONS = Options(model="quick")


@pytest.fixture
def worker(tmp_path):
    worker = Worker(partial(FakeEngine, tmp_path))
    yield worker
    worker.close()


def until(condition):
    while not (value := condition()):
        time.sleep(0.01)
    return value


def replies(job):
    taken = []
    while not (taken and isinstance(taken[-1], Outcome)):
        taken += until(job.take)
    return taken


def rewrite(worker, text):
    return worker.submit(Rewrite(text, OPTIONS))


def pid_in(file):
    return int(until(lambda: file.exists() and file.read_text()))


def is_gone(pid):
    try:
        # A process shows as a zombie while its other threads are still ending.
        process = psutil.Process(pid)
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


def test_the_process_ends_after_a_rest_and_the_next_job_starts_another(tmp_path):
    with closing(Worker(partial(FakeEngine, tmp_path), rest_seconds=0.1)) as worker:
        assert replies(rewrite(worker, "thx"))[-1] == Finished()
        first = pid_in(tmp_path / "pid")
        until(lambda: is_gone(first))
        assert replies(rewrite(worker, "see u"))[1].output == "See you."


def test_queued_jobs_each_get_their_own_replies(worker):
    first, second = rewrite(worker, "thx. see u"), rewrite(worker, "cant go")
    assert replies(second)[1].output == "I cannot go."
    assert [type(reply) for reply in replies(first)] == [Progress, SegmentResult] * 2 + [Finished]


def test_an_edited_rewrite_is_checked_again(worker):
    candidate, outcome = replies(worker.submit(Recheck("its 420", "It is costly.", OPTIONS)))
    assert (candidate.warnings[0].source_words, outcome) == (("420",), Finished())


def test_check_and_install(worker, tmp_path):
    (tmp_path / "missing").touch()
    (tmp_path / "go").touch()
    download, _ = replies(worker.submit(Check(OPTIONS)))
    assert download == Download("Inkshift will download the fake model (1.2 GB).", 1_200_000_000)
    assert replies(worker.submit(Install(OPTIONS))) == [Finished()]
    assert replies(worker.submit(Check(OPTIONS))) == [Finished()]


def test_cancel_is_immediate_drops_late_results_and_keeps_the_process(worker, tmp_path):
    job = rewrite(worker, "WAIT. thx.")
    pid = pid_in(tmp_path / "pid")
    job.cancel()
    assert job.take() == [Stopped()]
    (tmp_path / "go").touch()
    assert replies(rewrite(worker, "thx"))[-1] == Finished()
    job.cancel()
    assert job.take() == []
    assert pid_in(tmp_path / "pid") == pid


def test_a_job_cancelled_in_the_queue_never_runs(worker, tmp_path):
    rewrite(worker, "WAIT")
    pid = pid_in(tmp_path / "pid")
    rewrite(worker, "CRASH").cancel()
    (tmp_path / "go").touch()
    replies(rewrite(worker, "thx"))
    assert pid_in(tmp_path / "pid") == pid


def test_cancelling_an_install_ends_its_child(worker, tmp_path):
    job = worker.submit(Install(OPTIONS))
    child = pid_in(tmp_path / "child")
    job.cancel()
    until(lambda: is_gone(child))


def test_a_stuck_process_is_replaced_after_cancel(tmp_path):
    worker = Worker(partial(FakeEngine, tmp_path), patience_seconds=0)
    job = rewrite(worker, "WAIT")
    stuck = pid_in(tmp_path / "pid")
    job.cancel()
    assert replies(rewrite(worker, "thx"))[-1] == Finished()
    assert is_gone(stuck)
    worker.close()


def test_faults_are_told_apart_print_nothing_and_spare_the_next_job(worker, capfd):
    failed, bug, crashed, good = (
        replies(rewrite(worker, text))[-1] for text in ("FAIL", "BUG secret", "CRASH", "thx")
    )
    assert failed == Failed("the model is <b>damaged</b>")
    assert isinstance(bug, Failed)
    assert "KeyError" in bug.message
    assert "secret" not in bug.message
    assert isinstance(crashed, Crashed)
    assert "exit code 7" in crashed.message
    assert good == Finished()
    assert capfd.readouterr() == ("", "")


def test_the_process_gives_way_to_the_window(worker, tmp_path):
    replies(rewrite(worker, "thx"))
    assert psutil.Process(pid_in(tmp_path / "pid")).nice() >= 10


def test_a_process_killed_while_idle_is_replaced_unseen(worker, tmp_path):
    replies(rewrite(worker, "thx"))
    pid = pid_in(tmp_path / "pid")
    psutil.Process(pid).kill()
    until(lambda: is_gone(pid))
    assert replies(rewrite(worker, "thx"))[-1] == Finished()


def test_a_large_text_is_taken_while_the_process_is_busy_and_close_stops_both(worker, tmp_path):
    busy = rewrite(worker, "WAIT")
    pid = pid_in(tmp_path / "pid")
    large = rewrite(worker, "word " * 2_000_000)
    worker.close()
    assert replies(busy)[-1] == replies(large)[-1] == Stopped()
    assert is_gone(pid)


OWNER = """
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Install, Rewrite
from tests.workers.fake_engine import FakeEngine

worker = Worker(partial(FakeEngine, Path(sys.argv[1])))
worker.submit(Rewrite("thx", Options()))
worker.submit(Install(Options()))
sys.stdin.read()
"""


@pytest.mark.parametrize("killed", [True, False])
def test_the_process_and_its_child_end_with_their_owner(tmp_path, killed):
    command = [sys.executable, "-c", OWNER, str(tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=ROOT) as owner:
        pids = pid_in(tmp_path / "pid"), pid_in(tmp_path / "child")
        if killed:
            owner.kill()
    until(lambda: all(map(is_gone, pids)))
