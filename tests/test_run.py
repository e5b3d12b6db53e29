"""run.py beside a stand-in project, with stand-ins for venv and pip that install nothing."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are scripts")

# Plays Python, for `-m venv`, `-m pip` and `-m pytest`, and the inkshift command.
ACTOR = """
import json, os, pathlib, shutil, sys, time
me, arguments = pathlib.Path(sys.argv[0]), sys.argv[1:]
module = arguments[arguments.index("-m") + 1] if "-m" in arguments else "inkshift"
with open(os.environ["CALLS"], "a") as calls:
    print(json.dumps([module, arguments, os.getcwd(), os.getpid()]), file=calls)
text = sys.stdin.read()
while os.environ.get("HANG") == module and not os.path.exists(os.environ["CALLS"] + ".go"):
    time.sleep(0.02)
if os.environ.get("FAIL") == module:
    sys.exit(7)
if module == "venv":
    os.mkdir(arguments[-1] + "/bin")
    shutil.copy(me, arguments[-1] + "/bin/python")
if module == "pip":
    shutil.copy(me, me.with_name("inkshift"))
print(module, text)
"""
START = (
    "import runpy, sys; sys._base_executable = sys.argv.pop(1); del sys.argv[0];"
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)


class Clone:
    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "a clone"
        (self.root / "packaging").mkdir(parents=True)
        shutil.copy(ROOT / "run.py", self.root)
        (self.root / "pyproject.toml").write_text("")
        (self.root / "packaging" / "constraints.txt").write_text("numpy==2\n")
        (folder / "python").write_text(f'#!/bin/sh\n"exec" "{sys.executable}" "$0" "$@"\n{ACTOR}')
        (folder / "python").chmod(0o755)
        self.log = folder / "calls"
        self.log.touch()

    def start(self, *arguments, before="", stdin=subprocess.DEVNULL, **variables):
        command = [sys.executable, "-c", before + START, self.folder / "python"]
        return subprocess.Popen(
            [*command, self.root / "run.py", *arguments],
            cwd=self.folder,
            env=os.environ | {"CALLS": str(self.log)} | variables,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, *arguments, **options):
        self.log.write_text("")
        process = self.start(*arguments, stdin=subprocess.PIPE, **options)
        self.out, self.err = process.communicate("piped text")
        self.code = process.returncode
        return self.steps()

    def calls(self):
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]

    def steps(self):
        return [call[0] for call in self.calls()]

    def wait_for(self, step):
        deadline = time.monotonic() + 60
        while step not in self.steps():
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path.resolve())


def test_first_run_installs_and_leaves_the_streams_to_inkshift(clone):
    assert clone.run("rewrite", "--text", "two words") == ["venv", "pip", "inkshift"]
    _, pip, inkshift = clone.calls()
    assert pip[1][-4:] == ["-c", "packaging/constraints.txt", "-e", "."]
    assert pip[2] == str(clone.root)
    assert inkshift[1:3] == [["rewrite", "--text", "two words"], str(clone.folder)]
    assert (clone.code, clone.out) == (0, "inkshift piped text\n")
    assert "setting up" in clone.err
    assert clone.run(FAIL="inkshift") == ["inkshift"]
    assert (clone.code, clone.err) == (7, "")


@pytest.mark.parametrize(
    ("command", "project"),
    [
        ("models download quick use", ".[use]"),
        ("score --jsonl --formality use", ".[use]"),
        ("rewrite --preservation=use", ".[use]"),
        ("rewrite --text use", "."),
    ],
)
def test_naming_the_universal_encoder_adds_its_extra(clone, command, project):
    clone.run(*command.split())
    assert clone.calls()[1][1][-1] == project


def test_tests_add_the_extra_once_and_keep_it(clone):
    clone.run()
    (clone.folder / "test_it.py").touch()
    assert clone.run("test", "-k", "python", "test_it.py::test_one") == ["pip", "pytest"]
    pip, tests = clone.calls()
    assert pip[1][-1] == ".[dev]"
    assert tests[1][2:] == ["-k", "python", f"{clone.folder}/test_it.py::test_one"]
    assert tests[2] == str(clone.root)
    assert clone.run() == ["inkshift"]
    (clone.root / "packaging" / "constraints.txt").write_text("numpy==3\n")
    assert clone.run() == ["pip", "inkshift"]
    assert clone.run("test") == ["pytest"]


def test_bench_adds_its_extra_once_beside_the_others(clone):
    clone.run("test")
    assert clone.run("rewrite", "bench") == ["inkshift"]
    assert clone.run("bench", "--json") == ["pip", "inkshift"]
    pip, inkshift = clone.calls()
    assert (pip[1][-1], inkshift[1]) == (".[bench,dev]", ["bench", "--json"])
    assert clone.run("bench") == ["inkshift"]


@pytest.mark.parametrize(
    ("step", "words", "again"),
    [("venv", "python3-venv", ["venv", "pip", "inkshift"]), ("pip", "pip", ["pip", "inkshift"])],
)
def test_failed_set_up_says_so_and_is_tried_again(clone, step, words, again):
    assert clone.run(FAIL=step)[-1] == step
    assert (clone.code, clone.out) == (2, "")
    assert words in clone.err.splitlines()[-1]
    assert clone.run() == again


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_interrupted_install_starts_afresh(clone, name):
    number = getattr(signal, name)
    # A shell's background job inherits an ignored SIGINT.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    process = clone.start(HANG="pip", before=listen)
    clone.wait_for("pip")
    process.send_signal(number)
    _, err = process.communicate()
    assert process.returncode == 128 + number
    assert "Traceback" not in err
    half = clone.root / ".venv" / "half-written"
    half.touch()
    assert clone.run() == ["venv", "pip", "inkshift"]
    assert not half.exists()


def test_signals_reach_inkshift_itself(clone):
    process = clone.start(HANG="inkshift")
    clone.wait_for("inkshift")
    process.terminate()
    process.communicate()
    assert (process.pid, process.returncode) == (clone.calls()[-1][3], -signal.SIGTERM)


def test_two_first_runs_install_once(clone):
    first = clone.start(HANG="pip")
    clone.wait_for("pip")
    second = clone.start()
    line = second.stderr.readline()
    (clone.folder / "calls.go").touch()
    first.communicate()
    second.communicate()
    assert "waiting" in line
    assert clone.steps() == ["venv", "pip", "inkshift", "inkshift"]


def test_moved_clone_is_set_up_again(clone):
    clone.run()
    clone.root = clone.root.rename(clone.folder / "moved")
    assert clone.run() == ["venv", "pip", "inkshift"]


def test_old_python_gets_one_line(clone):
    assert clone.run(before="import subprocess, sys; sys.version_info = (3, 10, 0);") == []
    assert clone.code == 2
    assert len(clone.err.splitlines()) == 1
    assert "Python 3.11 or later" in clone.err
