"""Someone with no checkout and no Python on the PATH, whose folders have awkward names."""

import os
import shutil
import subprocess
import sys

from assistant.userdata.options import Options
from assistant.userdata.preferences.settings import Settings, encode
from tests.paths import ROOT

STYLES = sorted(path.parent.name for path in ROOT.glob("resources/styles/*/style.json"))

_LEFT_OUT = ("PYTHON", "VIRTUAL_ENV", "QT_", "WAYLAND", "XDG_SESSION", "LANG", "LC_")


class User:
    def __init__(self, program, models, folder):
        self.program = program
        self.folder = folder
        self.home = folder / "Zoë’s données 文書"
        self.models = folder / "Zoë’s modèles 模型"
        self.home.mkdir()
        settings = Settings(Options(model="quick", candidates=1, device="cpu"))
        (self.home / "settings.json").write_bytes(encode(settings))
        self.models.symlink_to(models, target_is_directory=True)

        tools = folder / "tools"
        tools.mkdir()
        if sys.platform == "linux":  # The window checks its libraries with it.
            (tools / "ldd").symlink_to(shutil.which("ldd"))
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(_LEFT_OUT)} | {
            "PATH": str(tools),
            "INKSHIFT_HOME": str(self.home),
            "INKSHIFT_MODELS": str(self.models),
            "HF_HUB_OFFLINE": "1",
        }

    def start(self, *arguments, **streams):
        return subprocess.Popen(
            [self.program, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            **streams,
        )

    def run(self, *arguments):
        with self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            out, err = process.communicate()
        assert process.returncode == 0, out + err
        assert "Traceback" not in err
        return out
