"""Picks the desktop. Each is imported on call, since its libraries exist only there."""

import os
import shlex
import shutil
import sys
import sysconfig

from PySide6.QtGui import QGuiApplication

from ui.anywhere.desktops.desktop import Desktop
from ui.anywhere.steps import Refused

_INSTEAD = (
    "In the desktop's keyboard settings, bind a key to “{command}”. The popup then rewrites what "
    "is selected or copied, and leaves the result on the clipboard"
)


def find_desktop() -> Desktop:
    """Raises `Refused` where there are no global shortcuts."""
    platform = QGuiApplication.platformName()
    # Through XWayland, a shortcut would work in a few programs and fail unseen in the rest.
    is_wayland = os.environ.get("XDG_SESSION_TYPE") == "wayland" or os.getenv("WAYLAND_DISPLAY")
    try:
        if platform == "windows":
            from ui.anywhere.desktops.windows import Windows

            return Windows()
        if platform == "cocoa":
            from ui.anywhere.desktops.macos import MacOS

            return MacOS()
        if platform == "xcb" and not is_wayland:
            from ui.anywhere.desktops.x11 import X11

            return X11()
    except (ImportError, OSError) as error:
        raise Refused(f"the shortcuts lack a library ({error}); install Inkshift again") from error
    name = "Wayland" if is_wayland or platform.startswith("wayland") else "This desktop"
    raise Refused(
        f"{name} does not let Inkshift take shortcuts or paste into other programs. "
        + _INSTEAD.format(command=popup_command())
    )


def popup_command() -> str:
    """In full, since a desktop's PATH seldom has the folder of a virtual environment."""
    if getattr(sys, "frozen", False):
        return shlex.join([sys.executable, "popup"])
    script = shutil.which("inkshift", path=sysconfig.get_path("scripts"))
    return shlex.join([script or "inkshift", "popup"])
