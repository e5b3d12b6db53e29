import argparse
import io
import json
import sys
from types import SimpleNamespace

import pytest

from assistant.cli import models
from assistant.cli.progress import Reporter, show
from assistant.errors import InputError, ModelError, StorageError
from assistant.models import disk
from assistant.models.manifest import MODELS
from assistant.results import Progress
from assistant.userdata.options import Options
from assistant.userdata.preferences.settings import Settings
from assistant.userdata.preferences.store import save, settings_path
from tests.models.world import CONVERTED, SOURCE, WEIGHTS, dead_endpoint, small_world, spoil


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def world(tmp_path, monkeypatch):
    with small_world(tmp_path, monkeypatch) as world:
        monkeypatch.setattr(models, "open_store", world.store)
        monkeypatch.setattr(models, "default_base", lambda: "quick")
        yield world


def run(*arguments):
    parser = argparse.ArgumentParser()
    models.register(parser.add_subparsers())
    args = parser.parse_args(["models", *arguments])
    assert args.run(args) == 0


def ready(capsys):
    capsys.readouterr()
    run("list", "--json")
    rows = json.loads(capsys.readouterr().out)
    return [row["name"] for row in rows if row["source"] == row["converted"] == "ready"]


def test_download_fetches_what_the_chosen_base_needs(world, capsys):
    save(settings_path(), Settings(Options(model="quick")), print)
    run("download")
    assert ready(capsys) == ["quick", "entailment", "embedding", "whisper-base"]
    run("download", "--all")
    assert ready(capsys) == list(MODELS)


def test_download_repairs_silent_decay(world, capsys):
    run("download", "entailment")
    path = world.root / "entailment" / "source" / WEIGHTS
    whole = path.read_bytes()
    spoil(path, keep_time=True)
    run("download", "entailment")
    assert path.read_bytes() == whole
    assert ready(capsys) == ["entailment"]


def test_unknown_name_fails_before_any_download(world):
    with pytest.raises(InputError, match="unknown model 'huge'"):
        run("download", "quick", "huge")
    assert not world.requests


def test_import_list_and_remove(world, capsys):
    run("import", str(world.clone("quick", world.folder / "clone")))
    assert ready(capsys) == ["quick"]
    run()
    assert "quick (default)  ready" in capsys.readouterr().out
    run("remove", "quick")
    assert ready(capsys) == []
    run("remove", "quick")
    assert "not installed" in capsys.readouterr().out


def test_first_use_speaks_on_stderr_and_later_use_is_silent(world, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("the user's text"))
    models.ensure(world.store(), [CONVERTED])
    out, err = capsys.readouterr()
    assert out == ""
    assert err.index("download 300 kB") < err.index("Downloading quick") < err.index("Converting")
    assert sys.stdin.read() == "the user's text"
    models.ensure(world.store(offline=True), [CONVERTED])
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("answer", "agrees"), [("\n", True), ("Yes\n", True), ("n\n", False), ("", False)]
)
def test_first_use_asks_on_a_terminal(world, monkeypatch, answer, agrees):
    monkeypatch.setattr(sys, "stdin", Terminal(answer))
    monkeypatch.setattr(sys, "stderr", Terminal())
    if agrees:
        models.ensure(world.store(), [SOURCE])
    else:
        with pytest.raises(ModelError, match="nothing was downloaded"):
            models.ensure(world.store(), [SOURCE])
    assert "[Y/n]" in sys.stderr.getvalue()
    assert bool(world.requests) == agrees


def test_offline_or_full_disk_prints_nothing_before_its_error(world, capsys, monkeypatch):
    with dead_endpoint() as endpoint, pytest.raises(ModelError, match="cannot be reached"):
        models.ensure(world.store(endpoint=endpoint), [CONVERTED])
    monkeypatch.setattr(disk, "free_space", lambda _: 400_000)
    with pytest.raises(StorageError, match="600 kB needed, 400 kB free"):
        models.ensure(world.store(), [CONVERTED])
    assert capsys.readouterr() == ("", "")


def report_for_25_seconds(stream, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr("assistant.cli.progress.time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr("tqdm.std.time", lambda: clock.now)
    with Reporter() as reporter:
        for done in range(100):
            clock.now = done / 4
            reporter.report(Progress("Working", done, 100))
    return stream.getvalue()


def test_progress_is_sparse_in_a_log(monkeypatch):
    lines = report_for_25_seconds(io.StringIO(), monkeypatch).splitlines()
    assert lines == ["Working", "Working: 40% (0:10)", "Working: 80% (0:20)"]


def test_progress_is_one_line_on_a_terminal_and_is_wiped(monkeypatch):
    written = report_for_25_seconds(Terminal(), monkeypatch)
    *_, last, wipe, rest = written.split("\r")
    assert last.startswith("Working: 99% (0:24) |")
    assert (wipe, rest, "\n" in written) == (" " * len(last), "", False)


def test_interrupt_while_showing_cancels_the_work(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    work = (Progress("Working", done, 9) for done in range(9))
    monkeypatch.setattr(Reporter, "report", interrupt)
    with pytest.raises(KeyboardInterrupt):
        show(work)
    assert list(work) == []
