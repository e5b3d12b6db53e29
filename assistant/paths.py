"""Where shipped resources, user data and models live."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs

_APP = "inkshift"

RESOURCES = Path(str(files("resources")))


def data_folder() -> Path:
    """Settings and the user's choices. `INKSHIFT_HOME` moves it."""
    moved = os.environ.get("INKSHIFT_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path(_APP, appauthor=False)


def models_folder() -> Path:
    """Downloaded and converted models. `INKSHIFT_MODELS` moves it."""
    moved = os.environ.get("INKSHIFT_MODELS")
    if moved:
        return Path(moved).expanduser()
    return platformdirs.user_cache_path(_APP, appauthor=False) / "models"
