import argparse
import ctypes.util
import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from assistant import nvidia, system_libraries
from assistant.cli import diagnosis as doctor
from assistant.cli import doctor as command
from assistant.cli.main import main
from assistant.models.adapter import Adapter, Factors, save_adapter
from assistant.models.manifest import BASES, MODELS
from assistant.speech import microphone
from assistant.speech.options import Microphone
from assistant.system_libraries import window_problem
from tests.models.world import SOURCE, WEIGHTS, small_world, spoil

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks system libraries")


def ship(path, base):
    ones = np.ones((2, 2), np.float32)
    path.parent.mkdir(parents=True, exist_ok=True)
    layers = {"q_proj": Factors(ones, ones)}
    save_adapter(Adapter(MODELS[base].repository, BASES[base].prompt.version, layers), path)


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    for name in ("QT_QPA_PLATFORM", "QT_PLUGIN_PATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def world(tmp_path, monkeypatch):
    absent = SimpleNamespace(is_available=lambda: False)
    torch = SimpleNamespace(cuda=absent, backends=SimpleNamespace(mps=absent))
    monkeypatch.setitem(sys.modules, "torch", torch)
    monkeypatch.setattr(nvidia, "has_driver", lambda: False)
    monkeypatch.setattr(nvidia, "has_card", lambda: False)
    monkeypatch.setattr(microphone, "microphones", list)
    monkeypatch.setattr(doctor, "RESOURCES", tmp_path)
    for base in BASES:
        ship(tmp_path / "styles" / "formal" / f"{base}.safetensors", base)
    with small_world(tmp_path, monkeypatch) as world:
        monkeypatch.setattr(command, "open_store", world.store)
        yield world


def run(*arguments):
    parser = argparse.ArgumentParser()
    command.register(parser.add_subparsers())
    args = parser.parse_args(["doctor", *arguments])
    return args.run(args)


def problems(capsys):
    code = run("--json")
    report = json.loads(capsys.readouterr().out)
    found = {c["name"]: c["remedy"] for c in report["checks"] if c["status"] == "problem"}
    assert (code, report["ok"]) == ((1, False) if found else (0, True))
    return found


def test_fresh_computer_has_notes_and_no_problems(world, capsys, home):
    assert problems(capsys) == {}
    assert run() == 0
    report = capsys.readouterr().out
    assert "inkshift models download quick" in report
    assert "Universal Sentence Encoder is optional" in report
    assert not world.requests
    assert not world.root.exists()
    assert not home.exists()


@pytest.mark.parametrize("missing", ["msvcp140.dll", "msvcp140_1.dll"])
def test_windows_without_the_cpp_runtime_is_told_where_to_get_it(
    world, capsys, monkeypatch, missing
):
    def load(name, winmode):
        if name == missing:
            raise FileNotFoundError(name)

    monkeypatch.setattr(system_libraries, "system", lambda: "Windows")
    monkeypatch.setattr(system_libraries, "ctypes", SimpleNamespace(CDLL=load))
    for arguments in ([], ["rewrite", "--text", "thx"]):
        assert main(arguments) == 2
        assert "Visual C++ Redistributable; install it from" in capsys.readouterr().err
    assert main(["doctor"]) == 1
    assert "vc_redist.x64.exe" in capsys.readouterr().out
    missing = None
    assert problems(capsys) == {}


def test_silent_decay_is_found(world, capsys):
    spoil(world.installed(SOURCE).folder(SOURCE) / WEIGHTS, keep_time=True)
    assert problems(capsys) == {"model quick": "run `inkshift models download quick` to repair it"}


@pytest.mark.parametrize("base", BASES)
def test_the_shipped_adapters_pass(base):
    assert doctor._adapter(base, doctor.RESOURCES / "styles" / "formal").status == "ok"


def test_bad_adapters(world, capsys):
    (world.folder / "styles" / "formal" / "best.safetensors").write_bytes(b"junk")
    ship(world.folder / "styles" / "formal" / "quick.safetensors", "best")
    assert set(problems(capsys)) == {"adapter best", "adapter quick"}


def test_folders_that_cannot_be_written(world, capsys, home):
    home.write_text("in the way")
    world.root.write_text("in the way")
    found = problems(capsys)
    assert "INKSHIFT_HOME" in found["data folder"]
    assert "INKSHIFT_MODELS" in found["disk"]


def test_full_disk_and_broken_libraries(world, capsys, monkeypatch):
    monkeypatch.setattr(doctor, "free_space", lambda _: 0)
    monkeypatch.setattr(doctor, "_LIBRARIES", ("numpy", "no-such-library"))
    monkeypatch.setitem(sys.modules, "torch", None)
    assert set(problems(capsys)) == {"disk", "libraries", "gpu"}


@linux
def test_portaudio_is_only_a_note(world, capsys, monkeypatch):
    monkeypatch.setattr(ctypes.util, "find_library", lambda _: None)
    assert run() == 0
    assert "apt install libportaudio2" in capsys.readouterr().out


def test_microphones_are_named(world, capsys, monkeypatch):
    monkeypatch.setattr(ctypes.util, "find_library", lambda name: name)
    assert run() == 0
    assert "connect one" in capsys.readouterr().out
    monkeypatch.setattr(microphone, "microphones", lambda: [Microphone("Headset", "ALSA")])
    assert run() == 0
    assert "Headset" in capsys.readouterr().out


@pytest.fixture
def lacking(monkeypatch, tmp_path):
    """Puts an ldd on the path that finds these libraries missing for the xcb plugin."""

    def lack(*libraries):
        lines = "".join(f"\t{library} => not found\n" for library in libraries)
        ldd = tmp_path / "ldd"
        ldd.write_text(f"#!/bin/sh\ncase \"$1\" in *libqxcb.so) printf '{lines}';; esac\n")
        ldd.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return lack


@linux
def test_missing_libraries_are_named_as_packages(lacking, monkeypatch):
    lacking("libxcb-cursor.so.0", "libEGL.so.1", "libEGL.so.1", "libodd.so.3")
    problem = window_problem()
    assert "`sudo apt install libegl1 libxcb-cursor0`" in problem
    assert "`sudo dnf install libglvnd-egl xcb-util-cursor`" in problem
    assert "provides libodd.so.3" in problem
    assert "\n" not in problem
    for platform in ("offscreen", "xcb;offscreen:fontengine=freetype"):
        monkeypatch.setenv("QT_QPA_PLATFORM", platform)
        assert window_problem() is None


@linux
def test_displays(lacking, monkeypatch, tmp_path):
    lacking()
    assert "DISPLAY is not set" in window_problem()
    monkeypatch.setenv("DISPLAY", "stale")
    monkeypatch.setattr(system_libraries, "_x_server_answers", lambda: False)
    assert "cannot connect to the display stale" in window_problem()
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "wayland-1"))
    assert "Wayland" in window_problem()
    (tmp_path / "wayland-1").touch()
    assert window_problem() is None
    monkeypatch.setenv("QT_QPA_PLATFORM", "ofscreen")
    assert "no platform called 'ofscreen'" in window_problem()


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_real_x_server_is_accepted():
    arguments = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
                assert window_problem() is None
        finally:
            server.terminate()
