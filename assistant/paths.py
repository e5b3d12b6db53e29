"""Where shipped resources, user data and models live."""

import os
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import platformdirs

_APP = "inkshift"

RESOURCES = Path(str(files("resources")))
# The manual is among the resources in a wheel or a bundle, and beside them in a clone.
DOCS = RESOURCES / "docs" if (RESOURCES / "docs").is_dir() else RESOURCES.parent / "docs"


def data_folder() -> Path:
    """Settings and the user's choices. `INKSHIFT_HOME` moves it."""
    moved = os.environ.get("INKSHIFT_HOME")
    return Path(moved).expanduser() if moved else _usual_data_folder()


def make_private_folder(folder: Path) -> None:
    """Make it, and any that is missing above it, for its owner alone. Raises `OSError`."""
    for each in reversed((folder, *folder.parents)):
        if not each.is_dir():
            each.mkdir(mode=0o700, exist_ok=True)
    # It may date from before it was private. A folder that the user names may hold other things.
    if folder.is_relative_to(usual := _usual_data_folder()):
        with suppress(OSError):
            usual.chmod(0o700)


def models_folder() -> Path:
    """Downloaded and converted models. `INKSHIFT_MODELS` moves it."""
    moved = os.environ.get("INKSHIFT_MODELS")
    if moved:
        return Path(moved).expanduser()
    return platformdirs.user_cache_path(_APP, appauthor=False) / "models"


def _usual_data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)
