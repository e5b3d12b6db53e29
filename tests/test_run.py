"""run.py beside a stand-in project, with stand-ins for venv, pip and uv that install nothing."""

import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from importlib import metadata
from itertools import groupby

import pytest
from packaging.requirements import Requirement

from tests.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are scripts")

# Plays Python, for `-m venv`, `-m pip`, `-m uv` and `-m pytest`, and the inkshift command. pip
# has only the usual build of torch and that in MIRROR, and uv has every build.
ACTOR = r"""
import json, os, pathlib, re, shutil, sys, time
me, arguments = pathlib.Path(sys.argv[0]), sys.argv[1:]
module = arguments[arguments.index("-m") + 1] if "-m" in arguments else "inkshift"
with open(os.environ["CALLS"], "a") as calls:
    print(json.dumps([module, arguments, os.getcwd(), os.getpid()]), file=calls)
text = sys.stdin.read()
while os.environ.get("HANG") == module and not os.path.exists(os.environ["CALLS"] + ".go"):
    time.sleep(0.02)
if os.environ.get("FAIL") in (module, *arguments):
    sys.exit(7)
if module == "venv":
    os.mkdir(arguments[-1] + "/bin")
    shutil.copy(me, arguments[-1] + "/bin/python")
    made = f"home = {me.parent}\nversion = {sys.version.split()[0]}\n"
    pathlib.Path(arguments[-1], "pyvenv.cfg").write_text(made)
torch, new = me.parents[1] / "lib/python3/site-packages/torch/version.py", None
if arguments and arguments[-1].startswith("torch=="):
    new = arguments[-1].removeprefix("torch==")
    if module == "pip" and new.split("+")[1] != os.environ["MIRROR"]:
        sys.exit("ERROR: No matching distribution")
elif "torch" in arguments:
    pins = pathlib.Path(arguments[arguments.index("-c") + 1]).read_text()
    pin = "".join(re.findall("torch==(.+)", pins))
    if not (torch.exists() and pin in torch.read_text()):
        new = f"{pin}+{os.environ['USUAL']}"
if new:
    torch.parent.mkdir(parents=True, exist_ok=True)
    torch.write_text(f"__version__ = '{new}'")
if "-e" in arguments:
    shutil.copy(me, me.with_name("inkshift"))
print(module, text)
"""
PROJECT = """
[project]
dependencies = ["numpy>=2", "torch>=2", "openai-whisper>=1", "PySide6-Essentials; os_name != ''"]
optional-dependencies = {dev = ["pytest", "inkshift[use]"], use = ["tensorflow"], bench = ["gguf"]}
"""
LINUX = "import platform, sys, sysconfig; platform.system = lambda: 'Linux';"
MAC = (
    "platform.system, platform.machine = lambda: 'Darwin', lambda: '{}';"
    "platform.mac_ver = lambda: ('{}',);"
)
WINDOWS = (
    "import contextlib, types;"
    "platform.system, sysconfig.get_platform = lambda: 'Windows', lambda: '{}';"
    "sys.modules['winreg'] = types.SimpleNamespace(HKEY_LOCAL_MACHINE=0,"
    "OpenKey=lambda *_: contextlib.nullcontext(), QueryValueEx=lambda *_: [{}]);"
)
ON_WINDOWS = {"before": WINDOWS.format("win-amd64", 1), "USUAL": "cpu"}
RTX_4060 = "581.15, 8.9"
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
        (self.root / "pyproject.toml").write_text(PROJECT)
        self.pin("2.13.0")
        scripts = {
            "python": f'"exec" "{sys.executable}" "-S" "$0" "$@"\n{ACTOR}',
            "nvidia-smi": 'test -n "$CARDS" && echo "$CARDS"',
        }
        for name, script in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}")
            (folder / name).chmod(0o755)
        self.log = folder / "calls"
        self.log.touch()

    def pin(self, torch):
        (self.root / "packaging" / "constraints.txt").write_text(f"torch=={torch}\n")

    def start(self, *arguments, before="", stdin=subprocess.DEVNULL, **variables):
        command = [sys.executable, "-S", "-c", LINUX + before + START, self.folder / "python"]
        computer = {"PATH": str(self.folder), "CARDS": "", "USUAL": "cu130", "MIRROR": "cpu"}
        return subprocess.Popen(
            [*command, self.root / "run.py", *arguments],
            cwd=self.folder,
            env=os.environ | {"CALLS": str(self.log)} | computer | variables,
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
        return [step for step, _ in groupby(call[0] for call in self.calls())]

    def asked_for(self):
        return {word for step, words, *_ in self.calls() if step == "pip" for word in words}

    def torch(self):
        return next(self.root.rglob("torch/version.py")).read_text().split("'")[1]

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
    *_, pip, inkshift = clone.calls()
    assert pip[1][-5:] == ["-c", "packaging/constraints.txt", "--no-deps", "-e", "."]
    assert pip[2] == str(clone.root)
    assert inkshift[1:3] == [["rewrite", "--text", "two words"], str(clone.folder)]
    assert (clone.code, clone.out) == (0, "inkshift piped text\n")
    assert "setting up" in clone.err
    assert clone.run("rewrite", FAIL="inkshift") == ["inkshift"]
    assert (clone.code, clone.err) == (7, "")


@pytest.mark.parametrize(
    ("command", "is_added"),
    [
        ("models download quick use", True),
        ("score --jsonl --formality use", True),
        ("rewrite --preservation=use", True),
        ("rewrite --text use", False),
    ],
)
def test_naming_the_universal_encoder_adds_its_extra(clone, command, is_added):
    clone.run(*command.split())
    assert ("tensorflow" in clone.asked_for()) == is_added


def test_tests_add_the_extra_once_and_keep_it(clone):
    clone.run()
    (clone.folder / "test_it.py").touch()
    assert clone.run("test", "-k", "python", "test_it.py::test_one") == ["pip", "pytest"]
    tests = clone.calls()[-1]
    assert {"pytest", "tensorflow"} <= clone.asked_for()
    assert tests[1][2:] == ["-k", "python", f"{clone.folder}/test_it.py::test_one"]
    assert tests[2] == str(clone.root)
    assert clone.run() == ["inkshift"]
    clone.pin("2.14.0")
    assert clone.run() == ["pip", "inkshift"]
    assert clone.run("test") == ["pytest"]


def test_bench_adds_its_extra_once_beside_the_others(clone):
    clone.run("test")
    assert clone.run("rewrite", "bench") == ["inkshift"]
    assert clone.run("bench", "--json") == ["pip", "inkshift"]
    assert {"gguf", "pytest"} <= clone.asked_for()
    assert clone.calls()[-1][1] == ["bench", "--json"]
    assert clone.run("bench") == ["inkshift"]


def test_rewriting_does_not_wait_for_the_window_or_speech(clone):
    desktop = {"openai-whisper>=1", "numba", "PySide6-Essentials; os_name != ''"}
    clone.run("rewrite")
    assert {"torch", "numpy>=2"} <= clone.asked_for()
    assert not desktop & clone.asked_for()
    assert clone.run() == ["pip", "inkshift"]
    assert desktop <= clone.asked_for()
    assert clone.calls()[-2][1][-4:] == ["--no-deps", "openai-whisper>=1", "-e", "."]


def test_the_figures_and_names_of_libraries_are_those_of_the_real_ones():
    script = runpy.run_path(str(ROOT / "run.py"))
    asked = map(Requirement, metadata.requires("openai-whisper"))
    needed = {each.name for each in asked if not each.marker}
    libraries, _ = script["requirements"]({"desktop", "dev", "bench"})
    assert needed <= {"torch", *(Requirement(each).name for each in libraries)}
    longest = max(len(str(file)) for file in metadata.files("torch"))
    assert len("/Lib/site-packages/") + longest <= script["LONGEST_LIBRARY_PATH"]


@pytest.mark.parametrize(
    ("step", "words"), [("venv", "python3-venv"), ("pip", "pip"), ("-e", "pip")]
)
def test_failed_set_up_says_so_and_starts_afresh(clone, step, words):
    assert "inkshift" not in clone.run(FAIL=step)
    assert (clone.code, clone.out) == (2, "")
    assert words in clone.err.splitlines()[-1]
    assert clone.run() == ["venv", "pip", "inkshift"]


def test_failed_update_starts_afresh_only_if_it_began_to_write(clone):
    clone.run()
    assert clone.run("bench", FAIL="pip") == ["pip"]
    assert clone.run() == ["inkshift"]
    assert clone.run("bench", FAIL="torch") == ["pip"]
    assert clone.run() == ["venv", "pip", "inkshift"]


@pytest.mark.parametrize("change", [("version = 3.", "version = 3.9"), ("home = ", "home = gone")])
def test_another_interpreter_gets_a_new_environment(clone, change):
    clone.run()
    made = clone.root / ".venv" / "pyvenv.cfg"
    made.write_text(made.read_text().replace(*change))
    assert clone.run() == ["venv", "pip", "inkshift"]


@pytest.mark.parametrize(
    ("computer", "cards", "build", "needs_uv"),
    [
        ({}, "", "cpu", False),
        ({"MIRROR": ""}, "", "cpu", True),
        ({}, RTX_4060, "cu130", False),
        ({}, "570.86.16, 8.6", "cu126", True),  # a driver from before CUDA 13
        (ON_WINDOWS, "", "cpu", False),
        (ON_WINDOWS, RTX_4060, "cu130", True),
        (ON_WINDOWS, "581.15, 6.1", "cu126", True),  # a card that CUDA 13 has dropped
        (ON_WINDOWS, "576.02, 6.1\n576.02, 12.0", "cu130", True),
        (ON_WINDOWS, "474.64, 3.5", "cpu", False),
        ({"before": MAC.format("arm64", "15.1"), "USUAL": "cpu"}, "", "cpu", False),
    ],
)
def test_torch_suits_the_computer(clone, computer, cards, build, needs_uv):
    steps = clone.run(CARDS=cards, **computer)
    assert (clone.torch(), "uv" in steps, clone.code) == (f"2.13.0+{build}", needs_uv, 0)
    assert "ERROR" not in clone.err


@pytest.mark.parametrize(
    ("computer", "build", "words"),
    [
        ({"MIRROR": ""}, "cu130", "gigabytes larger"),
        (ON_WINDOWS | {"CARDS": RTX_4060}, "cpu", "GPU unused"),
    ],
)
def test_build_that_is_out_of_reach_gives_way_to_the_usual_one(clone, computer, build, words):
    assert clone.run(FAIL="--torch-backend", **computer)[-1] == "inkshift"
    assert clone.torch() == f"2.13.0+{build}"
    assert words in clone.err


def test_cuda_build_is_never_replaced_with_a_cpu_one(clone):
    clone.run(CARDS=RTX_4060, **ON_WINDOWS)
    clone.run("bench", **ON_WINDOWS)  # From here on, the driver does not always answer.
    assert clone.torch() == "2.13.0+cu130"
    clone.pin("2.14.0")
    assert clone.run(FAIL="--torch-backend", **ON_WINDOWS)[-1] == "inkshift"
    assert clone.torch() == "2.13.0+cu130"
    assert "is kept" in clone.err
    clone.pin("2.15.0")
    clone.run(**ON_WINDOWS)
    assert clone.torch() == "2.15.0+cu130"
    clone.root = clone.root.rename(clone.folder / "moved")
    for _ in range(2):
        assert "inkshift" not in clone.run(FAIL="--torch-backend", CARDS=RTX_4060, **ON_WINDOWS)
        assert "without the GPU" in clone.err


def test_long_path_on_windows_moves_the_environment(clone):
    clone.root = clone.root.rename(clone.folder / ("long" * 15))
    limited = WINDOWS.format("win-amd64", 0)
    assert clone.run(before=limited, LOCALAPPDATA=str(clone.root)) == []
    assert "move this folder" in clone.err
    with tempfile.TemporaryDirectory(dir="/tmp") as short:
        assert clone.run(before=limited, LOCALAPPDATA=short)[-1] == "inkshift"
        assert clone.calls()[0][1][-1].startswith(f"{short}/inkshift/")
    assert not (clone.root / ".venv").exists()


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
    steps = [call[0] for call in clone.calls()]
    assert steps == ["venv", "pip", "pip", "pip", "inkshift", "inkshift"]


def test_moved_clone_is_set_up_again(clone):
    clone.run()
    clone.root = clone.root.rename(clone.folder / "moved")
    assert clone.run() == ["venv", "pip", "inkshift"]


@pytest.mark.parametrize(
    ("computer", "words"),
    [
        ("import subprocess; sys.version_info = (3, 10, 0);", "Python 3.11 to 3.14"),
        ("import subprocess; sys.version_info = (3, 15, 0);", "Python 3.11 to 3.14"),
        ("sysconfig.get_config_var = lambda _: 1;", "free-threaded"),
        (WINDOWS.format("win32", 1), "x64"),
        (WINDOWS.format("win-arm64", 1), "x64"),
        (MAC.format("x86_64", "15.1"), "Apple silicon"),
        (MAC.format("arm64", "13.6"), "macOS 14"),
    ],
)
def test_computer_without_wheels_gets_one_line_at_once(clone, computer, words):
    assert clone.run(before=computer) == []
    assert clone.code == 2
    assert len(clone.err.splitlines()) == 1
    assert words in clone.err
    assert not (clone.root / ".venv").exists()
