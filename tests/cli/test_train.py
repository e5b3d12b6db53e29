import json
import subprocess
import sys
from functools import partial

import psutil
import pytest

from assistant.cli.main import main
from assistant.userdata.choices.readiness import FEWEST
from assistant.userdata.options import Options
from assistant.userdata.preferences import store
from assistant.userdata.preferences.settings import Settings
from tests.paths import ROOT
from tests.workers.scripted_tuning import ADJUSTED, TRIAL, choose, learn, tune


@pytest.fixture(autouse=True)
def _offline_with_no_models(tmp_path, monkeypatch, home):
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    store.save(store.settings_path(), Settings(Options("concise", "quick", device="cpu")), print)


@pytest.fixture
def script(monkeypatch):
    """Sets what training does. Gives the order in which things happened."""
    events = []

    def script(**settings):
        def scripted(engine, training_plan):
            events.append("trained")
            return tune(training_plan, **settings)

        monkeypatch.setattr("assistant.training.learning.tuning.tune", scripted)
        monkeypatch.setattr("assistant.rewriting.engine.Engine.training_needs", lambda *_: [])
        monkeypatch.setattr(
            "assistant.workers.priority.lower_priority", partial(events.append, "low")
        )
        choose(12)
        return events

    return script


def run(capsys, *arguments):
    status = main(["train", *arguments])
    return status, *capsys.readouterr()


def test_it_trains_formal_at_low_priority_and_reports(script, capsys, monkeypatch):
    monkeypatch.setattr("assistant.cli.progress._REPEAT", 0)
    events = script()
    status, out, err = run(capsys)
    assert (status, events[:2]) == (0, ["low", "trained"])
    assert err.startswith("Training formal for the quick model on 12 choices takes ")
    assert "on the CPU" in err
    assert "about 3 minutes left, loss 0.90" in err
    assert ADJUSTED in err
    assert out.startswith("Version 1 of formal was kept and put to use. It does better")
    for fact in ("from 1.84 to 0.92", "11 of 12 before, 12 after", f"yours:   {TRIAL.target}"):
        assert fact in out


def test_a_discarded_adapter_is_no_error(script, capsys):
    script(is_better=False)
    status, out, _ = run(capsys)
    assert status == 0
    assert out.startswith("The new adapter was discarded, so formal is unchanged. It does no")
    status, out, _ = run(capsys, "--json")
    outcome = json.loads(out)
    assert (status, outcome["version"], outcome["notes"][-1]) == (0, None, ADJUSTED)
    assert outcome["trials"][0]["after"] == TRIAL.after


def test_an_interrupt_says_how_to_resume(script, capsys):
    def interrupt():
        raise KeyboardInterrupt

    script(midway=interrupt)
    status, out, err = run(capsys)
    assert (status, out) == (130, "")
    assert err.endswith("Run the same command again to resume it.\n")


def test_versions_are_listed_and_rolled_back(capsys):
    learn(choices=12)
    learn(choices=45)
    assert "back to version 1" in run(capsys, "--rollback")[1]
    versions = json.loads(run(capsys, "--versions", "--json")[1])
    assert [(v["number"], v["choices"], v["in_use"]) for v in versions] == [
        (1, 12, True),
        (2, 45, False),
    ]
    assert json.loads(run(capsys, "--rollback", "--json")[1])["version"] is None
    lines = run(capsys, "--versions")[1].splitlines()
    assert lines[1].split() == ["as", "it", "came", "in", "use"]
    assert lines[3].split()[3:] == ["45", "1.84", "0.92"]
    assert json.loads(run(capsys, "--versions", "--json", "--model", "best")[1]) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--style", "concise"], str(FEWEST)),
        (["--rollback"], "nothing to roll back"),
        (["--style", "nonesuch"], "unknown style"),
        (["--rollback", "--versions"], "not allowed with"),
        ([], "offline"),
    ],
)
def test_what_cannot_be_done_is_one_line(arguments, cause, capsys):
    choose(12)
    status, out, err = run(capsys, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err.lower()


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux gives each thread a priority")
def test_giving_way_reaches_threads_that_have_started():
    code = """
import os, threading
from assistant.workers.priority import lower_priority
thread = threading.Thread(target=threading.Event().wait, daemon=True)
thread.start()
lower_priority()
print(os.nice(0), os.getpriority(os.PRIO_PROCESS, thread.native_id))
"""
    told = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)
    assert list(map(int, told.split())) == 2 * [max(10, psutil.Process().nice())]
