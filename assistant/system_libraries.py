"""Whether the system has the libraries that pip does not install, and how to get them.

Whether Qt can start is found out without starting it: Qt aborts the process when it cannot.
"""

import ctypes
import importlib.util
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from platform import system

# A library's name up to ".so", and the packages that hold it for apt and for dnf.
_PACKAGES = {
    "libEGL": ("libegl1", "libglvnd-egl"),
    "libGL": ("libgl1", "libglvnd-glx"),
    "libX11": ("libx11-6", "libX11"),
    "libX11-xcb": ("libx11-xcb1", "libX11-xcb"),
    "libdbus-1": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig": ("libfontconfig1", "fontconfig"),
    "libfreetype": ("libfreetype6", "freetype"),
    "libglib-2.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0": ("libglib2.0-0", "glib2"),
    "libportaudio": ("libportaudio2", "portaudio"),
    "libwayland-client": ("libwayland-client0", "libwayland-client"),
    "libwayland-cursor": ("libwayland-cursor0", "libwayland-cursor"),
    "libxcb": ("libxcb1", "libxcb"),
    "libxcb-cursor": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr": ("libxcb-randr0", "libxcb"),
    "libxcb-render": ("libxcb-render0", "libxcb"),
    "libxcb-render-util": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape": ("libxcb-shape0", "libxcb"),
    "libxcb-shm": ("libxcb-shm0", "libxcb"),
    "libxcb-sync": ("libxcb-sync1", "libxcb"),
    "libxcb-util": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon": ("libxkbcommon0", "libxkbcommon"),
    "libxkbcommon-x11": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libzstd": ("libzstd1", "libzstd"),
}
_INSTEAD = "`inkshift rewrite` works without it"
_CPP_RUNTIME = ("msvcp140.dll", "msvcp140_1.dll")
# Looks where an import would, and maps the file as data. Loaded as code, an old copy would take
# the place of the one that Qt brings.
_SEARCH_ONLY = 0x1000 | 0x2  # LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_AS_DATAFILE


def cpp_runtime_problem() -> str | None:
    """onnxruntime and torch need a runtime that comes with neither Windows nor Python."""
    if system() != "Windows" or getattr(sys, "frozen", False):  # A bundle has its own.
        return None
    try:
        for name in _CPP_RUNTIME:
            ctypes.CDLL(name, winmode=_SEARCH_ONLY)
    except FileNotFoundError:
        return (
            "the models need Microsoft's Visual C++ Redistributable; "
            "install it from https://aka.ms/vs/17/release/vc_redist.x64.exe"
        )
    return None


def window_problem() -> str | None:
    """One line that says why the window cannot open and what to do, or None if it can."""
    spec = importlib.util.find_spec("PySide6")
    if spec is None or not spec.submodule_search_locations:
        return "the window needs PySide6; run `pip install PySide6-Essentials`"
    if sys.platform != "linux":
        return None
    qt = Path(spec.submodule_search_locations[0]) / "Qt"
    problems = []
    # Qt tries each platform in turn, and the first is the one that the user would expect.
    for platform in _platforms():
        problem = _platform_problem(qt, platform)
        if problem is None:
            return None
        problems.append(problem)
    return problems[0]


def how_to_install(libraries: Iterable[str]) -> str:
    names = {library: library.split(".so")[0] for library in libraries}
    known = [_PACKAGES[name] for name in names.values() if name in _PACKAGES]
    unknown = [library for library, name in names.items() if name not in _PACKAGES]
    steps = []
    if known:
        apt, dnf = (" ".join(sorted(set(column))) for column in zip(*known, strict=True))
        steps.append(f"run `sudo apt install {apt}` or `sudo dnf install {dnf}`")
    if unknown:
        steps.append(f"install whatever provides {', '.join(unknown)}")
    return ", and ".join(steps)


def _platforms() -> list[str]:
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    named = [entry.split(":")[0].lower() for entry in chosen.split(";") if entry]
    if named:
        return named
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland", "xcb"]
    return ["xcb"]


def _platform_problem(qt: Path, platform: str) -> str | None:
    platform = "wayland" if platform.startswith("wayland") else platform
    plugins = qt / "plugins" / "platforms"
    # A distribution's own PySide6 keeps Qt elsewhere, and its packages bring what Qt needs.
    if plugins.is_dir():
        plugin = sorted(plugins.glob(f"libq{platform}.so"))
        if not plugin and not os.environ.get("QT_PLUGIN_PATH"):
            return f"Qt has no platform called {platform!r}; unset QT_QPA_PLATFORM"
        missing = _missing_libraries([*plugin, qt / "lib" / "libQt6Widgets.so.6"])
        if missing:
            return f"the window needs {', '.join(missing)}; {how_to_install(missing)}"
    if platform == "wayland" and not _has_wayland_socket():
        return f"the window cannot find the Wayland display; {_INSTEAD}"
    if platform == "xcb":
        display = os.environ.get("DISPLAY")
        if not display:
            return f"the window needs a display, and DISPLAY is not set; {_INSTEAD}"
        if not _x_server_answers():
            return f"the window cannot connect to the display {display}; {_INSTEAD}"
    return None


def _missing_libraries(files: list[Path]) -> list[str]:
    """ldd lists them all, where loading a file would name only the first."""
    try:
        listing = subprocess.run(
            ["ldd", *files],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=10,
            env=os.environ | {"LC_ALL": "C"},
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return sorted(set(re.findall(r"(\S+) => not found", listing.stdout)))


def _has_wayland_socket() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)
    return "WAYLAND_SOCKET" in os.environ or os.access(socket, os.F_OK)


def _x_server_answers() -> bool:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True  # There is no way to ask, so Qt gets its chance.
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open on purpose: an X server resets when its last client leaves, and would turn Qt away.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
