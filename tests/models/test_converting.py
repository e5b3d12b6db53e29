import json
import multiprocessing
import os
import subprocess
import sys
import time

import psutil
import pytest

from assistant.errors import ModelError, StorageError
from assistant.work import finish
from tests.models.world import CONTENT, CONVERTED, WEIGHTS
from tests.paths import ROOT

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def drafts(world):
    return list((world.root / "quick").glob(".*.draft"))


def converter_pid(world):
    return next((int(path.read_text()) for path in world.root.glob("quick/.*.draft/pid")), None)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_conversion_runs_quietly_in_another_process(world, capfd):
    folder = world.installed(CONVERTED).folder(CONVERTED)
    assert (folder / "graph" / "model.onnx").read_bytes() == CONTENT["quick"][WEIGHTS][::-2]
    assert (folder / "bits").read_text() == "8"
    assert int((folder / "pid").read_text()) != os.getpid()
    assert capfd.readouterr() == ("", "")
    assert sorted(path.name for path in folder.parent.iterdir()) == ["converted", "source"]


@pytest.mark.parametrize(
    ("converter", "kind", "words"),
    [
        ("fail", ModelError, "unsupported layer with a second line .details in"),
        ("fill_disk", StorageError, "is full"),
        pytest.param("be_killed", ModelError, "out of memory or was killed", marks=posix),
        ("exit_early", ModelError, "crashed"),
        ("write_nothing", ModelError, "wrote nothing"),
        ("no_such_converter", ModelError, "no_such_converter"),
    ],
)
def test_failure_is_one_line_and_leaves_no_half(world, capfd, converter, kind, words):
    store = world.store(converter=converter)
    with pytest.raises(kind, match=words) as error:
        finish(store.install([CONVERTED]))
    assert "\n" not in str(error.value)
    assert capfd.readouterr() == ("", "")
    status = store.status("quick")
    assert (status.source, status.converted, drafts(world)) == ("ready", "missing", [])


def test_cancel_kills_the_converter(world):
    work = world.store(converter="hang").install([CONVERTED])
    pid = wait_for(lambda: next(work) and converter_pid(world))
    work.close()
    assert has_ended(pid)
    assert not drafts(world)


def test_killed_worker_takes_its_converter_along_and_the_next_run_recovers(world):
    store = world.store(converter="hang")
    code = "from assistant.work import finish; finish(store.install([need]))"
    names = {"store": store, "need": CONVERTED}
    worker = multiprocessing.get_context("spawn").Process(target=exec, args=(code, names))
    worker.start()
    try:
        pid = wait_for(lambda: converter_pid(world))
        waiting = world.store().install([CONVERTED])
        assert next(waiting).activity.startswith("Waiting")
    finally:
        worker.kill()
        worker.join()
    wait_for(lambda: has_ended(pid))
    assert drafts(world)
    finish(waiting)
    assert not drafts(world)
    assert not world.store().plan([CONVERTED])


def test_new_converter_version_converts_again_without_a_download(world):
    world.installed(CONVERTED)
    store = world.store(version=2, offline=True)
    with pytest.raises(ModelError, match="outdated"):
        store.folder(CONVERTED)
    assert store.plan([CONVERTED]).download_bytes == 0
    finish(store.install([CONVERTED]))
    assert store.folder(CONVERTED)


def test_a_conversion_stays_good_when_its_converter_moves(world):
    path = world.installed(CONVERTED).folder(CONVERTED) / "receipt.json"
    receipt = json.loads(path.read_bytes())
    receipt["recipe"] |= {"function": "assistant.elsewhere.convert", "arguments": {}}
    path.write_text(json.dumps(receipt))
    assert not world.store(offline=True).plan([CONVERTED])


def test_output_reaches_the_log_from_a_windows_console(tmp_path):
    """That console's streams write with a call which fails on a file."""
    script = """
import os, pathlib, sys, tqdm
from assistant.models.converting import send_output_to
class Console:
    def write(self, text):
        raise OSError(6, "The handle is invalid")
sys.stdout = sys.stderr = Console()
send_output_to(pathlib.Path(sys.argv[1]))
list(tqdm.trange(3, desc="a bar"))
print("printed ✓")
os.write(2, b"native")
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "log"], check=True, cwd=ROOT)
    log = (tmp_path / "log").read_text("utf-8")
    assert all(words in log for words in ("a bar", "printed ✓", "native"))
