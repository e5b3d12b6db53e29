"""Inkshift as a user has it: the wheel in a new environment, or what INKSHIFT_PROGRAM names."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.installed.user import ROOT, User

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from a copy, since a build leaves files behind and takes in an earlier one's."""
    if os.environ.get("INKSHIFT_PROGRAM"):
        pytest.skip("another program is being tested")
    folder = tmp_path_factory.mktemp("wheel")
    leftovers = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info")
    source = shutil.copytree(ROOT, folder / "source", ignore=leftovers)
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
    subprocess.run([*PIP, "wheel", *offline, "--wheel-dir", folder, source], check=True)
    shutil.rmtree(source)
    (path,) = folder.glob("*.whl")
    return path


@pytest.fixture(scope="session")
def scripts(wheel, tmp_path_factory):
    """The scripts folder of a new environment that has the wheel and borrows the libraries."""
    folder = tmp_path_factory.mktemp("environment") / "Zoë’s programs"
    venv.create(folder, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    install = [*PIP, "--python", python, "install", "--no-deps", "--no-index", wheel]
    subprocess.run(install, check=True, env=os.environ | {"PYTHONPATH": ""})
    # A folder that is added this way does not have its own .pth files read, and it is one of those
    # that would lead to the checkout.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"])


@pytest.fixture(scope="session")
def program(request):
    if named := os.environ.get("INKSHIFT_PROGRAM"):
        return Path(named).absolute()
    return shutil.which("inkshift", path=request.getfixturevalue("scripts"))


@pytest.fixture
def user(program, installed, tmp_path):
    return User(program, installed.root, tmp_path)


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb or xdotool is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
