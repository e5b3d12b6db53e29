"""What a Linux bundle adds to the desktop, with a script in place of the program."""

import os
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.installed.user import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="for Linux's desktops")


@pytest.fixture
def unpack(tmp_path):
    def unpack(name):
        bundle = tmp_path / name
        (bundle / "_internal").mkdir(parents=True)
        (bundle / "inkshift").touch(0o755)
        build["add_desktop_files"](bundle, tmp_path / "icons")
        return bundle

    build = runpy.run_path(str(ROOT / "packaging" / "bundle" / "build.py"))
    build["draw_icons"](tmp_path / "icons")
    return unpack


def install(bundle, home, *arguments):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    command = [bundle / "install.sh", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_installing_upgrading_and_removing(unpack, home):
    old, new = unpack("old"), unpack("Zoë's apps & more")
    assert install(old, home).returncode == install(new, home).returncode == 0
    entry = (home / ".local/share/applications/inkshift.desktop").read_text("utf-8")
    assert [line for line in entry.splitlines() if "Exec" in line] == [f'Exec="{new}/inkshift" %f']
    assert (home / ".local/bin/inkshift").readlink() == new / "inkshift"
    icon = home / ".local/share/icons/hicolor/256x256/apps/inkshift.png"
    assert icon.read_bytes().startswith(b"\x89PNG")

    assert install(new, home, "--remove").returncode == 0
    assert not list(home.rglob("*inkshift*"))


def test_a_command_from_pip_is_left_alone(unpack, home):
    command = home / ".local/bin/inkshift"
    command.parent.mkdir(parents=True)
    command.write_text("pip's")
    bundle = unpack("apps")
    assert "another installation" in install(bundle, home).stderr
    assert install(bundle, home, "--remove").returncode == 0
    assert command.read_text() == "pip's"


def test_a_path_that_an_entry_cannot_hold_is_refused(unpack, home):
    done = install(unpack("100% mine"), home)
    assert (done.returncode, home.exists()) == (2, False)
    assert "to a path without" in done.stderr


@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        (["desktop-file-validate"], "*.desktop"),
        (["appstreamcli", "validate", "--no-net"], "*.metainfo.xml"),
    ],
)
def test_the_installed_files_are_valid(command, pattern, unpack, home):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    install(unpack("Zoë's apps"), home)
    (file,) = home.rglob(pattern)
    done = subprocess.run([*command, file], capture_output=True, text=True)
    # Newer validators want a home page, and the project has none.
    faults = [line for line in done.stdout.splitlines() if line.startswith(("E:", "W:"))]
    assert done.returncode == 0 or (faults and all("url-homepage" in f for f in faults)), (
        done.stdout
    )
