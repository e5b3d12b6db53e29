"""Builds a self-contained Inkshift for this system into dist/."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / "bundle"
DIST = ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "inkshift.svg"

_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
_ICON_SIZES = {"png": 256, "ico": 256, "icns": 512}  # pixels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=("cpu", "cuda"), help="must match the installed torch")
    parser.add_argument("--no-archive", action="store_true", help="stop at the folder")
    args = parser.parse_args()
    if args.variant != (installed := torch_variant()):
        parser.error(f"torch here is a {installed} build; see docs/contributing/development.md")

    draw_icons(WORK)
    places = "--workpath", WORK, "--distpath", DIST
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", *places, HERE / "inkshift.spec")
    if sys.platform == "linux":
        add_desktop_files(DIST / "inkshift", WORK)
    if not args.no_archive:
        system = f"{_SYSTEMS[sys.platform]}-{platform.machine().lower()}"
        print(archive(f"inkshift-{version('inkshift')}-{system}-{args.variant}"))


def torch_variant() -> str:
    import torch

    return "cuda" if torch.version.cuda else "cpu"


def draw_icons(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, size in _ICON_SIZES.items():
        reader = QImageReader(str(ICON))
        reader.setScaledSize(QSize(size, size))
        if not reader.read().save(str(folder / f"inkshift.{suffix}")):
            sys.exit(f"cannot draw {ICON} as .{suffix}")


def add_desktop_files(bundle: Path, icons: Path) -> None:
    for source, place in (
        (HERE / "linux" / "install.sh", "."),
        (HERE / "linux" / "inkshift.desktop", "share/applications"),
        (HERE / "linux" / "local.inkshift.Inkshift.metainfo.xml", "share/metainfo"),
        (ICON, "share/icons/hicolor/scalable/apps"),
        (icons / "inkshift.png", "share/icons/hicolor/256x256/apps"),
    ):
        (bundle / place).mkdir(parents=True, exist_ok=True)
        shutil.copy(source, bundle / place)


def archive(name: str) -> Path:
    """The one file to hand out."""
    if sys.platform == "win32":
        compiler = shutil.which("iscc") or sys.exit("Inno Setup's iscc is not on the PATH")
        values = f"/DVersion={version('inkshift')}", f"/DRoot={ROOT}"
        run(compiler, "/Q", *values, f"/O{DIST}", f"/F{name}", HERE / "windows" / "inkshift.iss")
        return DIST / f"{name}.exe"
    if sys.platform == "darwin":
        image, app = DIST / f"{name}.dmg", DIST / "Inkshift.app"
        run("hdiutil", "create", "-ov", "-volname", "Inkshift", "-srcfolder", app, image)
        return image
    path = DIST / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as packed:
        packed.add(DIST / "inkshift", "inkshift")
    return path


def run(*command: str | Path) -> None:
    if status := subprocess.call(command):
        sys.exit(status)


if __name__ == "__main__":
    main()
