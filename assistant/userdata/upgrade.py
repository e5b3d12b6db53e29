"""Files what was stored for SmolLM2-1.7B as `best` under that model's present name, `medium`.

Each thing is known by its content and moved by one rename, so this can be stopped and run again.
"""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from assistant.errors import InkshiftError, StorageError
from assistant.models.manifest import MODELS
from assistant.paths import data_folder, models_folder
from assistant.styles.pool import Style, styles
from assistant.styles.versions import history
from assistant.userdata.preferences.store import Report, load, save, settings_path

_OLD, _NEW = "best", "medium"


def upgrade(report: Report) -> None:
    """Run at every start. `report` is told what the user should know, in whole clauses."""
    for step in (_rename_download, _rename_styles, _rename_learned):
        try:
            step(report)
        except (OSError, InkshiftError) as error:
            report(f"what an earlier Inkshift stored could not be brought up to date: {error}")


def _rename_styles(report: Report) -> None:
    for path in filter(_is_old, data_folder().glob(f"styles/*/{_OLD}.safetensors")):
        _rename(path)


def _rename_learned(report: Report) -> None:
    home = data_folder()
    folders = (*home.glob(f"learned/*/{_OLD}"), *home.glob(f"styles/*/learned/{_OLD}"))
    learned = [folder for folder in folders if any(map(_is_old, folder.glob("*.safetensors")))]
    if any(not folder.with_name(_NEW).exists() for folder in learned):
        _keep_learned_in_use(report)  # first, since the renames remove the sign that it is due
    for folder in learned:
        _rename(folder)


def _has_learned(style: Style) -> bool:
    try:
        return history(style, _OLD).active is not None
    except StorageError:  # Using the style will say what is damaged.
        return False


def _is_old(adapter: Path) -> bool:
    from assistant.models.adapter import adapter_base  # brings numpy

    return adapter_base(adapter) == MODELS[_NEW].repository


def _keep_learned_in_use(report: Report) -> None:
    settings = load(settings_path(), report)
    if settings.options.model == _OLD and any(map(_has_learned, styles().values())):
        options = replace(settings.options, model=_NEW)
        save(settings_path(), replace(settings, options=options), report)
        report(
            f"the model that has learned from your choices is now called {_NEW}, and stays in "
            f"use; to move to the stronger {_OLD}, choose it in Preferences and train it"
        )


def _rename_download(report: Report) -> None:
    folder = models_folder() / _OLD
    wanted = next(file.sha256 for file in MODELS[_NEW].files if file.name == "config.json")
    configs = folder.glob("*/config.json")  # as published, and as converted
    is_old = any(hashlib.sha256(path.read_bytes()).hexdigest() == wanted for path in configs)
    if is_old and _rename(folder):
        report(
            f"{_OLD} is now a stronger model, which takes a new download; the one that you have "
            f"is now called {_NEW}, and can be chosen in Preferences or with --model {_NEW}"
        )


def _rename(path: Path) -> bool:
    if not (target := path.with_stem(_NEW)).exists():
        with suppress(FileNotFoundError):  # Another process has just done it.
            path.rename(target)
            return True
    return False
