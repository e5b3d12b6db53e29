"""An X server of the test's own, with a window manager, and a user at its keyboard."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.preferences.anywhere import AnywhereSettings
from assistant.userdata.preferences.settings import Settings
from assistant.userdata.preferences.store import save
from tests.paths import ROOT

TOOLS = ("Xvfb", "openbox", "xdotool", "setxkbmap", "trayer")
REWRITE, DICTATE = "ctrl+shift+F8", "ctrl+shift+F9"


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Program:
    def __init__(self, process):
        self.process = process

    def __call__(self, expression):
        print(json.dumps(expression), file=self.process.stdin, flush=True)
        result = json.loads(self.process.stdout.readline())
        assert not (isinstance(result, dict) and "error" in result), result
        return result

    def wait_for(self, expression):
        return wait_until(lambda: self(expression))


class Screen(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.errors = folder / "errors"
        elsewhere = ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "SESSION_MANAGER", "DISPLAY")
        self.environment = {
            **{name: value for name, value in os.environ.items() if name not in elsewhere},
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "HOME": str(folder),
            "INKSHIFT_HOME": str(folder / "home"),
            "PYTHONPATH": str(ROOT),
            "QT_QPA_PLATFORM": "xcb",
        }

    def open(self):
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        server = self.start(*command, "-screen", "0", "1280x900x24", stdout=subprocess.PIPE)
        self.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        self.start("openbox", "--sm-disable", "--startup", "touch managed")
        wait_until((self.folder / "managed").exists)
        settings = Settings(anywhere=AnywhereSettings(enabled=True))
        save(self.folder / "home" / "settings.json", settings, print)

    def start(self, *command, stderr=subprocess.DEVNULL, **options):
        options = {"env": self.environment, "cwd": self.folder, "text": True, **options}
        process = self.enter_context(subprocess.Popen(command, stderr=stderr, **options))
        self.callback(process.terminate)
        return process

    def program(self, *arguments):
        command = sys.executable, "-m", "tests.ui.anywhere.programs", *map(str, arguments)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return Program(
            self.start(*command, stderr=self.enter_context(self.errors.open("a")), **pipes)
        )

    def run(self, *command):
        options = {"env": self.environment, "cwd": self.folder, "text": True}
        return subprocess.check_output(list(map(str, command)), **options).strip()

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def focus(self, program, widget="pad"):
        window = program(f"{widget}.winId()")
        self.run("xdotool", "windowactivate", window)
        # Qt may not have heard yet that it lost the focus, so the server is asked first.
        self.wait_for_focus(window)
        program.wait_for(f"{widget}.isActiveWindow()")

    def wait_for_focus(self, window):
        wait_until(lambda: self.run("xdotool", "getwindowfocus", "-f") == str(window))

    def click(self, program, widget):
        program.wait_for(f"{widget}.window().windowHandle().isExposed()")
        x, y = program(f"{widget}.geometry().center().toTuple()")
        window = program(f"{widget}.parent().winId()")
        self.run("xdotool", "mousemove", "--window", window, x, y, "click", 1)
        program.wait_for(f"not {widget}.isVisible()")
        self.run("xdotool", "mousemove", 600, 100)

    def choices(self):
        return ChoiceStore(self.folder / "home" / "inkshift.sqlite3").all()
